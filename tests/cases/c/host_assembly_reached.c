// expect:
// must-refuse: nvptx amdgpu spirv
// may-refuse: cpu
// targets: nvptx amdgpu spirv
// stderr-has: (?s):\d+:\d+: error: invalid output constraint.*\bhelper\b.*kernel 'test'
// The same host code is an error once a kernel reaches it.
static unsigned vendor(void) {
  unsigned b;
  __asm__ volatile("cpuid" : "=b"(b), "=D"(b));
  return b;
}
static unsigned helper(void) { return vendor() + 1; }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = helper() + in[0];
}

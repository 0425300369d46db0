// expect: 12
// may-refuse: amdgpu spirv cpu
// Constructors run by priority, through one another's state. One that only the host needs is left
// out.
int report_to_host(const char *);
static int seed, ready, host_only;
__attribute__((constructor(300))) static void second(void) { ready = seed * 3; }
__attribute__((constructor(200))) static void first(void) { seed += 4; }
__attribute__((constructor)) static void host(void) { host_only = report_to_host("up"); }
__attribute__((destructor)) static void down(void) { report_to_host("down"); }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = ready * in[0];
}

// expect: 10
// Host functions may hold what only the host's compiler takes, as long as no kernel reaches them.
thread_local int calls;
static unsigned vendor(void) {
  unsigned a = 0, b, c, d;
  __asm__ volatile("cpuid" : "+a"(a), "=b"(b), "=c"(c), "=d"(d));
  return b;
}
unsigned long long ticks(void) { return __builtin_ia32_rdtsc(); }
int has_avx(void) { return __builtin_cpu_supports("avx"); }
int sum(int n) {
  int v[n];
  v[0] = ++calls;
  register long stack __asm__("rsp");
  __float128 q = n;
  return v[0] + vendor() + stack + (int)q;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) { out[0] = in[9]; }

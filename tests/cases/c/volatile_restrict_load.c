// expect: 3
// ptx-lacks: ld\.global\.nc
// Volatile and atomic loads stay coherent, even through a read-only restrict parameter.
[[clang::device_kernel]] void test(unsigned long long *out, const int *restrict in) {
  out[0] = *(const volatile int *)in + __atomic_load_n(in + 1, __ATOMIC_RELAXED);
}

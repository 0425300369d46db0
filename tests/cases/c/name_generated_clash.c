// expect: 10 26 3
// Globals and functions named like what the PTX back end declares, or the driver supplies.
int param0 = 1, retval0 = 2, func_retval0 = 3, test_param_0 = 4, __local_depot0 = 5, A7 = 6, _ = 7;
[[gnu::noinline]] static int fmodf(int a) { return __builtin_fmodf(a, 4); }
[[gnu::noinline]] static int vprintf(int *p) { return *p + func_retval0; }
int $dollar = 8;
[[clang::device_kernel]] void WARP_SZ(int *p) { *p = 1; }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = vprintf(&param0) + retval0 + test_param_0;
  out[1] = __local_depot0 + A7 + _ + $dollar;
  out[2] = fmodf(in[6]);
}

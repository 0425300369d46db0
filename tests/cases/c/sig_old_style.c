// An old-style definition takes promoted arguments, but a launch passes the declared types.
// flags: -std=gnu17 -w
// expect: 5
/* clang-format off */
__attribute__((device_kernel)) void other(c, f, p) char c; float f; unsigned long long *p; {
  *p = c + f;
}
/* clang-format on */

__attribute__((device_kernel)) void test(unsigned long long *out, const int *in) {
  other(in[1], 3.5f, out);
}

// expect: 156229160417500
// Plain 64-bit sums of squares and cubes, which the optimizer turns into wider-than-64-bit
// formulas.
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  unsigned long long n = (unsigned long long)in[49] * 100, s = 0;
  for (unsigned long long i = 0; i < n; i++)
    s += i * i * i + i * i;
  out[0] = s;
}

// expect: 1 2 30
// A shift is guarded by a test of an amount that has bits above the 32nd.
[[gnu::noinline]] unsigned long long left(unsigned long long v, unsigned long long n) {
  return n > 63 ? 0 : v << n;
}
[[gnu::noinline]] unsigned right(unsigned v, unsigned long long n) { return n < 32 ? v >> n : 0; }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  unsigned long long huge = (unsigned long long)in[0] << 32 | in[0];
  out[0] = left(in[4], huge) + 1;
  out[1] = right(in[19], huge) + 2;
  out[2] = left(in[4], in[1]) + right(in[19], in[0]);
}

// expect: 6 160 1000 7 5
// Floats of each size convert to and from integers of 1 to 128 bits.
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  _BitInt(65) a = -((_BitInt(65))in[2] << 61);
  out[0] = (double)a / -0x1p60;
  out[1] = (unsigned _BitInt(100))(in[4] * 0x1p95f) >> 90;
  out[2] = (float)(_Float16)((__int128)in[9] * 100);
  out[3] = (__int128)(_Float16)(in[6] + 0.5f);
  out[4] = (float)(unsigned _BitInt(1))in[0] + (double)(_BitInt(2))in[2] + 5;
}

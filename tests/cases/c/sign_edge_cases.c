// expect: 18446744073709551489 18446744073709518848 18446744071562067968 4294967296 20554 133 6 134
// Sign extension and shifts at 8 and 16 bits, and signed narrow results of helpers.
[[gnu::noinline]] signed char narrow(int v) { return v; }
[[gnu::noinline]] int widen(short v) { return (short)(v * -32768); }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = narrow(in[63] * 2 + 1);
  out[1] = widen(in[0]);
  out[2] = (long long)(in[0] * (-2147483647 - 1));
  out[3] = (long long)((unsigned)in[0] << 31) * in[1];
  out[4] = __builtin_rotateleft8(in[40], in[2]) + __builtin_bswap16(in[20] << 4);
  out[5] = __builtin_elementwise_add_sat((signed char)in[63], (signed char)100) +
           __builtin_elementwise_abs((short)-in[5]);
  out[6] = (float)(signed char)-in[2] * -2;
  out[7] = __builtin_clzg((unsigned __int128)in[0] << 70) +
           __builtin_popcountg((unsigned _BitInt(77)) - in[0]);
}

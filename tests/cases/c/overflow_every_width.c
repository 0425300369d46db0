// expect: 1000 2 1 11 10 1 12 4611686018427388031
// Checked arithmetic at 8, 64 and 128 bits, and across signedness.
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  signed char c;
  long long l;
  unsigned long long u;
  __int128 w;
  unsigned __int128 uw;
  out[0] = __builtin_add_overflow((signed char)(in[63] + 63), (signed char)in[0], &c) * 1000;
  out[1] = __builtin_mul_overflow(-((long long)in[0] << 62), (long long)in[1], &l);
  out[1] += 2 * __builtin_mul_overflow((long long)in[0] << 62, (long long)in[1], &l);
  out[2] = __builtin_mul_overflow((unsigned long long)in[2] << 62, -in[0], &u);
  out[3] = __builtin_mul_overflow((__int128)in[0] << 100, (__int128)in[1] << 26, &w) + 10;
  out[4] = __builtin_mul_overflow(-((__int128)in[0] << 100), (__int128)in[1] << 26, &w) + 10;
  out[5] = __builtin_sub_overflow((unsigned __int128)in[0], in[1], &uw);
  unsigned long long carry, sum = __builtin_addcll(-1ULL, in[1], 1, &carry);
  out[6] = sum + 10 * carry;
  out[7] = c + u + (unsigned char)(uw >> 120);
}

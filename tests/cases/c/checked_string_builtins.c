// What a fortified header turns the string functions into.
// flags: -w
// expect: 101
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  char b[16];
  __builtin___memcpy_chk(b, in, in[7], sizeof b);
  __builtin___memset_chk(b + 8, 1, in[3], 8);
  __builtin___strcpy_chk(b + 12, "ab" + in[0], 4);
  out[0] = b[4] + b[9] + b[12];
}

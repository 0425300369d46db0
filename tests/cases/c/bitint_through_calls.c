// expect: 18446744056932336616 17582052945254416384 18446744073709551613 1 18446744073709551605
// Odd-width integers as arguments and results: alone, in a struct, and through a pointer.
typedef _BitInt(65) wide;
struct mix {
  _BitInt(3) a;
  unsigned _BitInt(24) b;
  wide c;
};
[[gnu::noinline]] _BitInt(40) scale(_BitInt(2) sign, unsigned _BitInt(24) v) {
  return (_BitInt(40))sign * v * 1000;
}
[[gnu::noinline]] wide negate(wide v) { return -v; }
[[gnu::noinline]] struct mix bump(struct mix m) {
  m.a -= 1;
  m.b += 2;
  m.c *= 3;
  return m;
}
wide (*volatile hook)(wide) = negate;
[[clang::device_kernel]] void other(char c, wide w, _BitInt(100) * p, struct mix m,
                                    unsigned _BitInt(200) x) {
  *p = c + w + m.c + (_BitInt(100))(x >> 150);
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = scale(-in[0], 16777215);
  out[1] = hook((wide)in[2] << 62) >> 4;
  struct mix m = bump((struct mix){-in[1], 16777215, -in[6]});
  out[2] = m.a;
  out[3] = m.b;
  out[4] = m.c >> 1;
}

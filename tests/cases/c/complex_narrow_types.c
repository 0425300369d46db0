// Complex integers and halves, by value.
// expect: 11 7 4 12
__attribute__((noinline)) _Complex char f(_Complex char a, _Complex long b) {
  return a * b / (1 + 1i);
}
__attribute__((noinline)) _Complex _Float16 h(_Complex _Float16 a, _Complex _Float16 b) {
  return a * b / b;
}
_Complex long double g = 3 + 4i;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  _Complex char r = f(in[1] + 3i, 5 + 2i);
  out[0] = __real__ r;
  out[1] = __imag__ r;
  out[2] = __imag__ h(in[1] + 4.if, 2);
  out[3] = __imag__(g * g / in[1]);
}

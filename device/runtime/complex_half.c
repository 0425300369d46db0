/* What Clang calls for the product and the quotient of complex halves. */
float _Complex __mulsc3(float a, float b, float c, float d);
float _Complex __divsc3(float a, float b, float c, float d);

_Float16 _Complex __mulhc3(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {
  return __mulsc3(a, b, c, d);
}

_Float16 _Complex __divhc3(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {
  return __divsc3(a, b, c, d);
}

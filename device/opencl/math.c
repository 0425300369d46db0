/* The math that OpenCL C has and C does not. Compiled for float and for double, like math/. */
#include "../math/real.h"

real REAL(__devk_cl_pown)(real x, int n) {
  /* A float holds every multiple of 256 that an int does. */
  int rest = RARELY((double)(real)n != n) ? n % 256 : 0;
  real power = REAL(pow)(x, (real)(n - rest));
  return rest ? power * REAL(pow)(x, (real)rest) : power;
}

real REAL(__devk_cl_powr)(real x, real y) {
  bool is_limit = x == 0 || x == INF;
  if (!(x >= 0) || isnan(y) || (is_limit && y == 0) || (x == 1 && isinf(y)))
    return NAN;
  return REAL(pow)(magnitude(x), y);
}

real REAL(__devk_cl_rootn)(real x, int n) {
  real a = magnitude(x), sign = n & 1 ? with_sign(1, x) : 1, degree = (real)n;
  if (n == 0 || isnan(x) || (x < 0 && !(n & 1)))
    return NAN;
  if (!is_positive_finite(a))
    return sign * (n > 0 ? a : 1 / a);
  pair l = REAL(__devk_precise_log)(a);
  real high = l.high / degree;
  return REAL(__devk_scaled_exp)((pair){high, (mad(-high, degree, l.high) + l.low) / degree}, sign);
}

/* 0 at the poles. */
int REAL(__devk_cl_gamma_sign)(real x) {
  if (x <= 0 && x == whole_part(x))
    return 0;
  return x < 0 && !is_odd_integer(whole_part(x)) ? -1 : 1;
}

INLINE real sum_of_squares(const real *lanes, int count) {
  real sum = lanes[0] * lanes[0];
  for (int i = 1; i < count; i++)
    sum += lanes[i] * lanes[i];
  return sum;
}

INLINE bool is_accurate(real square) {
  return square >= power_of_two(MIN_EXPONENT + PRECISION) && square < INF;
}

/* Brings the lanes to where their squares are normal numbers, and returns the factor's exponent. */
INLINE int rescale(real *lanes, int count, real square) {
  int exponent = (square == INF ? -1 : 1) * (MAX_EXPONENT * 3 / 4);
  for (int i = 0; i < count; i++)
    lanes[i] *= power_of_two(exponent);
  return exponent;
}

[[gnu::always_inline]] real REAL(__devk_cl_length)(real *lanes, int count) {
  real square = sum_of_squares(lanes, count), factor = 1;
  if (RARELY(!is_accurate(square))) {
    factor = power_of_two(-rescale(lanes, count, square));
    square = sum_of_squares(lanes, count);
  }
  return root(square) * factor;
}

/* Zero stays zero, and infinite lanes outweigh all others. */
[[gnu::always_inline]] void REAL(__devk_cl_normalize)(real *lanes, int count) {
  real square = sum_of_squares(lanes, count);
  if (RARELY(!is_accurate(square))) {
    rescale(lanes, count, square);
    bool has_infinity = sum_of_squares(lanes, count) == INF;
    for (int i = 0; i < count; i++)
      lanes[i] = has_infinity ? with_sign(isinf(lanes[i]) ? 1 : 0, lanes[i]) : lanes[i];
    square = sum_of_squares(lanes, count);
    square = square == 0 ? 1 : square;
  }
  real factor = REAL(rsqrt)(square);
  for (int i = 0; i < count; i++)
    lanes[i] *= factor;
}

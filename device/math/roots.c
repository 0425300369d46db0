/* Square and cube roots. */
#include "real.h"

real REAL(sqrt)(real x) { return root(x); }
real REAL(rsqrt)(real x) { return 1 / root(x); }

real REAL(cbrt)(real x) {
  if (!is_positive_finite(magnitude(x)))
    return x;
  decomposed parts = decompose(magnitude(x), 1);
  int third = parts.exponent / 3;
  real cube = parts.significand * power_of_two(parts.exponent - 3 * third);
  real y = (real)__devk_rough_exp2(log2f((float)cube) * (1.0F / 3));
  for (int i = 0; i < BY_WIDTH(1, 2); i++) /* Newton's method */
    y -= mad(y * y, y, -cube) / (3 * y * y);
  return with_sign(y * power_of_two(third), x);
}

real REAL(rcbrt)(real x) { return 1 / REAL(cbrt)(x); }

real REAL(hypot)(real x, real y) {
  real a = magnitude(x), b = magnitude(y);
  if (a == INF || b == INF)
    return INF;
  /* Brings the larger side to where its square is a normal number. */
  int safe = MAX_EXPONENT / 2 - PRECISION, shift = MAX_EXPONENT * 3 / 4;
  int exponent = a + b > power_of_two(safe) ? -shift : a + b < power_of_two(-safe) ? shift : 0;
  a *= power_of_two(exponent);
  b *= power_of_two(exponent);
  return root(mad(a, a, b * b)) * power_of_two(-exponent);
}

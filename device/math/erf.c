/* The error function and its kin. */
#include "real.h"

/* Beyond this, erfc rounds to zero. */
constexpr real ERFC_LIMIT = BY_WIDTH(11, 28);

/* For a >= 0, or NaN. */
static real REAL(upper_tail)(pair a) {
  if (a.high > ERFC_LIMIT)
    return 0;
  real scaled = POLYNOMIAL(ERFC, (a.high - 4) / (a.high + 4)) / mad(2, a.high, 1);
  pair square = pair_scaled((pair){a.high, 2 * a.low}, a.high);
  return REAL(__devk_scaled_exp)(pair_negated(square), scaled);
}

static real erfc_of(pair x) {
  real tail = REAL(upper_tail)(x.high < 0 ? pair_negated(x) : x);
  return x.high < 0 ? 2 - tail : tail;
}

real REAL(erfc)(real x) { return x == 0 ? 1 : erfc_of((pair){x, 0}); }
real REAL(normcdf)(real x) {
  return x == 0 ? HALF : erfc_of(pair_scaled(PAIR(SQRT_HALF), -x)) * HALF;
}

real REAL(erf)(real x) {
  real a = magnitude(x);
  if (!(a >= 1))
    return mad(x, POLYNOMIAL(ERF, x * x), x);
#if REAL_BITS == 32 /* From 4 on the result is 1. */
  real tail = __devk_rough_exp2(POLYNOMIAL(LOG_ERFC, __builtin_fminf(a, 4) - 1));
#else
  real tail = upper_tail((pair){a, 0});
#endif
  return with_sign(1 - tail, x);
}

/* Winitzki's approximation, good to 0.2%. It cancels for small arguments, where a line will do. */
static real erfinv_guess(real a) {
  constexpr real SHAPE = (real)0.147;
  real l = REAL(log)((1 - a) * (1 + a)), middle = 2 / (PI * SHAPE) + l * HALF;
  return a < (real)0.125 ? a * root(PI) * HALF : root(root(middle * middle - l / SHAPE) - middle);
}

real REAL(erfinv)(real x) {
  real a = magnitude(x);
  if (!(a < 1))
    return a == 1 ? x * INF : NAN;
  real y = erfinv_guess(a);
#pragma nounroll
  for (int i = 0; i < BY_WIDTH(2, 3); i++) { /* Halley's method */
    real excess = a < (real)0.75 ? REAL(erf)(y) - a : (1 - a) - REAL(erfc)(y);
    real step = excess * root(PI) * HALF * REAL(exp)(y * y);
    y -= step / mad(y, step, 1);
  }
  return with_sign(y, x);
}

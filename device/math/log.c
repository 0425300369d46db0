/* Logarithms and the inverse hyperbolic functions. */
#include "real.h"

/* log(x) = exponent log(2) + f + f * rest */
typedef struct {
  real exponent, f, rest;
} reduced_log;

INLINE reduced_log reduce(real x) {
  decomposed parts = decompose(x, (real)2 / 3);
  real f = parts.significand - 1;
#if REAL_BITS == 32
  real rest = f * POLYNOMIAL(LOG, f);
#else /* With u = 2f / (2 + f), a short series gives the logarithm, and u / f = 1 - u / 2. */
  real u = 2 * f / (2 + f), square = u * u;
  real series = square * mad(square, POLYNOMIAL(LOG_RATIO, square), TWELFTH);
  real rest = mad(-HALF, u, mad(-HALF, u, 1) * series);
#endif
  return (reduced_log){(real)parts.exponent, f, rest};
}

INLINE real log_at_limit(real x) { return x == 0 ? -INF : x > 0 ? x : NAN; }

real REAL(log)(real x) {
  if (!is_positive_finite(x))
    return log_at_limit(x);
  reduced_log l = reduce(x);
  return mad(l.exponent, LN2, mad(l.f, l.rest, l.f));
}

real REAL(log2)(real x) {
  if (!is_positive_finite(x))
    return log_at_limit(x);
  reduced_log l = reduce(x);
  return l.exponent + mad(l.f, LOG2_E, l.f * mad(l.rest, LOG2_E, LOG2_E_LOW));
}

real REAL(log1p)(real x) {
  real sum = 1 + x;
  if (sum == 1)
    return x;
  if (!is_positive_finite(sum))
    return log_at_limit(sum);
  reduced_log l = reduce(sum);
  real lost = (x - (sum - 1)) / sum;
  return mad(l.exponent, LN2, l.f + mad(l.f, l.rest, lost));
}

/* 2f / (2 + f). The low part makes up for the error of the reciprocal. */
INLINE pair log_ratio(real f) {
  real divisor = mad(f, HALF, 1),
       reciprocal = BY_WIDTH(__devk_rough_reciprocal(divisor), 1 / divisor);
  real u = f * reciprocal;
  return (pair){u, reciprocal * mad(u, f * -HALF, f - u)};
}

/* u + u^3 / 12 + ..., with the first two terms to twice the precision. */
INLINE pair log_series(pair u) {
  real square = u.high * u.high;
  pair cube = pair_scaled((pair){square, mad(u.high, u.high, -square)}, u.high);
  real high = mad(cube.high, TWELFTH, u.high), lost = mad(cube.high, TWELFTH, u.high - high);
  real rest = mad(square, POLYNOMIAL(LOG_RATIO, square), TWELFTH_LOW);
  real low = mad(cube.low, TWELFTH, mad(u.low, mad(square, HALF * HALF, 1), lost));
  return (pair){high, mad(cube.high, rest, low)};
}

[[gnu::always_inline]] pair REAL(__devk_precise_log)(real x) {
  decomposed parts = decompose(x, SQRT_HALF);
  pair series = log_series(log_ratio(parts.significand - 1));
  real exponent = (real)parts.exponent, high = mad(exponent, LN2, series.high);
  real lost = mad(exponent, LN2, -high) + series.high;
  return normalized(high, mad(exponent, LN2_LOW, lost + series.low));
}

/* Precise enough that powers of ten give integers. */
real REAL(log10)(real x) {
  if (!is_positive_finite(x))
    return log_at_limit(x);
  pair l = REAL(__devk_precise_log)(x);
  return mad(l.high, LOG10_E, mad(l.low, LOG10_E, l.high * LOG10_E_LOW));
}

/* Where x^2 + 1 and x^2 - 1 are both x^2. */
static bool dwarfs_one(real x) { return x > power_of_two(PRECISION / 2 + 1); }

real REAL(asinh)(real x) {
  real a = magnitude(x);
  bool large = dwarfs_one(a);
  real excess = large ? a - 1 : mad(a, a / (1 + root(mad(a, a, 1))), a);
  return with_sign(REAL(log1p)(excess) + (large ? LN2 : 0), x);
}

real REAL(acosh)(real x) {
  real t = x - 1;
  bool large = dwarfs_one(x);
  return x < 1 ? NAN : REAL(log1p)(large ? t : t + root(mad(t, t, 2 * t))) + (large ? LN2 : 0);
}

real REAL(atanh)(real x) {
  real a = magnitude(x);
  return a > 1 ? NAN : with_sign(REAL(log1p)(2 * a / (1 - a)) * HALF, x);
}

/* The gamma function, through its logarithm in extra precision. */
#include "real.h"

/* The recurrence keeps the precision that reflection would lose where lgamma is small. */
enum { RECURRENCE_START = -20, STIRLING_START = 8 };

[[gnu::noinline]] static pair REAL(log_magnitude)(real x) {
  return REAL(__devk_precise_log)(magnitude(x));
}

static pair stirling(real x) {
  pair l = REAL(log_magnitude)(x), leading = pair_scaled(pair_sum(l, (pair){-1, 0}), x);
  if (x > power_of_two(2 * PRECISION)) /* The rest is lost in rounding, and this may be infinite. */
    return (pair){leading.high, 0};
  real inverse = 1 / x, series = inverse * POLYNOMIAL(STIRLING, inverse * inverse);
  pair constant = pair_sum(PAIR(LOG_SQRT_2PI), (pair){series, 0});
  return pair_sum(pair_sum(leading, pair_scaled(l, -HALF)), constant);
}

/* Steps to within 1/2 of 2 by gamma(x + 1) = x gamma(x). */
static pair by_recurrence(real x) {
  real n = nearest(x), t = x - n;
  pair product = {1, 0};
#pragma nounroll
  for (int i = n < 2 ? (int)n : 2, end = n < 2 ? 2 : (int)n; i < end; i++)
    product = pair_scaled(product, t + (real)i);
  pair l = REAL(log_magnitude)(product.high),
       near_two = pair_scaled((pair){POLYNOMIAL(LGAMMA, t), 0}, t);
  l.low += product.low / product.high;
  return pair_sum(near_two, n < 2 ? pair_negated(l) : l);
}

/* log |gamma(x)| for a finite x that is no pole. Very negative ones are reflected. */
static pair REAL(log_gamma)(real x) {
  bool reflect = x < RECURRENCE_START;
  real a = reflect ? -x : x;
  pair l = a < STIRLING_START ? by_recurrence(a) : stirling(a);
  return reflect ? pair_negated(pair_sum(l, REAL(log_magnitude)(x * REAL(sinpi)(x) / PI))) : l;
}

/* lgamma(n + t) - lgamma(n + zero), where t = zero + distance: the same recurrence, with each term
 * a difference that is found without cancelling. */
static real from_zero(int n, real t, real zero, real distance) {
  real excess = 0, quotient = 0, slope = 0;
#pragma nounroll
  for (int i = n; i < 2; i++) {
    real step = distance / (zero + (real)i);
    excess = mad(excess, step, excess + step);
  }
#pragma nounroll
  for (int i = sizeof LGAMMA_TERMS / sizeof(real) - 1; i >= 0; i--) {
    quotient = mad(quotient, zero, LGAMMA_TERMS[i]);
    slope = mad(slope, t, quotient);
  }
  return mad(slope, distance, -REAL(log1p)(excess));
}

static bool is_pole(real x) { return x <= 0 && x == whole_part(x); }

real REAL(lgamma)(real x) {
  if (!isfinite(x) || is_pole(x))
    return isnan(x) ? x : INF;
  enum { ZERO_COUNT = sizeof LGAMMA_ZEROS / sizeof(real) / 2 };
  real n = nearest(x), t = x - n, place = -2 * n - (t < 0 ? 4 : 5);
  if (place >= 0 && place < ZERO_COUNT) {
    const real *zero = LGAMMA_ZEROS + 2 * (int)place;
    real distance = t - zero[0] - zero[1];
    if (4 * magnitude(distance) < magnitude(zero[0]))
      return from_zero((int)n, t, zero[0], distance);
  }
  return REAL(log_gamma)(x).high;
}

real REAL(tgamma)(real x) {
  if (x == 0)
    return 1 / x;
  if (!isfinite(x) || is_pole(x))
    return x > 0 ? x : NAN;
  bool negative = x < 0 && !is_odd_integer(whole_part(x));
  return REAL(__devk_scaled_exp)(REAL(log_gamma)(x), negative ? -1 : 1);
}

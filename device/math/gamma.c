/* The gamma function, through its logarithm in extra precision. */
#include "real.h"

enum { STIRLING_START = 8 };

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
  real n = nearest(x), t = x - n, product = n == 0 ? mad(x, x, x) : n == 1 ? x : 1;
  for (int i = 2; i < (int)n; i++)
    product *= t + (real)i;
  pair l = REAL(log_magnitude)(product),
       near_two = pair_scaled((pair){POLYNOMIAL(LGAMMA, t), 0}, t);
  return pair_sum(near_two, n < 2 ? pair_negated(l) : l);
}

/* log |gamma(x)| for a finite x that is no pole. Negative ones are reflected. */
static pair REAL(log_gamma)(real x) {
  bool reflect = x < -HALF;
  real a = reflect ? -x : x;
  pair l = a < STIRLING_START ? by_recurrence(a) : stirling(a);
  return reflect ? pair_negated(pair_sum(l, REAL(log_magnitude)(x * REAL(sinpi)(x) / PI))) : l;
}

static bool is_pole(real x) { return x <= 0 && x == whole_part(x); }

real REAL(lgamma)(real x) {
  if (!isfinite(x) || is_pole(x))
    return isnan(x) ? x : INF;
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

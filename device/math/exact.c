/* The functions that round, compare or take a number apart. Most direct calls of these become
 * instructions; the definitions serve calls through a pointer. */
#include "real.h"

#include <limits.h>

real REAL(fabs)(real x) { return magnitude(x); }
real REAL(copysign)(real x, real sign) { return with_sign(x, sign); }
real REAL(fma)(real a, real b, real c) { return mad(a, b, c); }
real REAL(fmin)(real a, real b) { return __builtin_elementwise_minnum(a, b); }
real REAL(fmax)(real a, real b) { return __builtin_elementwise_maxnum(a, b); }
real REAL(fdim)(real a, real b) { return a <= b ? 0 : a - b; }
real REAL(nan)([[maybe_unused]] const char *payload) { return NAN; }

real REAL(floor)(real x) { return __builtin_elementwise_floor(x); }
real REAL(ceil)(real x) { return __builtin_elementwise_ceil(x); }
real REAL(trunc)(real x) { return whole_part(x); }
real REAL(rint)(real x) { return nearest(x); }
real REAL(nearbyint)(real x) { return nearest(x); }
real REAL(roundeven)(real x) { return nearest(x); }

real REAL(round)(real x) {
  real whole = whole_part(x);
  return magnitude(x - whole) >= HALF ? whole + with_sign(1, x) : whole;
}

/* Out of range, the result is unspecified but must not be undefined. */
static long to_long(real x) { return magnitude(x) < power_of_two(63) ? (long)x : LONG_MIN; }

long REAL(lrint)(real x) { return to_long(nearest(x)); }
long REAL(lround)(real x) { return to_long(REAL(round)(x)); }
long long REAL(llrint)(real x) { return REAL(lrint)(x); }
long long REAL(llround)(real x) { return REAL(lround)(x); }

real REAL(modf)(real x, real *whole) {
  *whole = whole_part(x);
  return with_sign(isinf(x) ? 0 : x - *whole, x);
}

real REAL(frexp)(real x, int *exponent) {
  decomposed parts = {x, 0};
  if (is_positive_finite(magnitude(x)))
    parts = decompose(magnitude(x), HALF);
  *exponent = parts.exponent;
  return with_sign(parts.significand, x);
}

int REAL(ilogb)(real x) {
  if (is_positive_finite(magnitude(x)))
    return decompose(magnitude(x), 1).exponent;
  return isinf(x) ? INT_MAX : FP_ILOGB0;
}

real REAL(logb)(real x) { return x == 0 ? -INF : isfinite(x) ? (real)REAL(ilogb)(x) : x * x; }

static long clamp(long n, long limit) { return n < -limit ? -limit : n > limit ? limit : n; }

/* The first product is exact, so that a subnormal result is rounded once. */
real REAL(ldexp)(real x, int n) {
  if (!is_positive_finite(magnitude(x)))
    return x;
  constexpr int LIMIT = MAX_EXPONENT + 2 * PRECISION;
  decomposed parts = decompose(magnitude(x), 1);
  int exponent = (int)clamp((long)n + parts.exponent, LIMIT);
  return times_power_of_two(with_sign(parts.significand, x), exponent);
}

real REAL(scalbn)(real x, int n) { return REAL(ldexp)(x, n); }
real REAL(scalbln)(real x, long n) { return REAL(ldexp)(x, (int)clamp(n, INT_MAX)); }

static real step_from(real x, bool upward) {
  if (x == 0)
    return with_sign(from_bits(1), upward ? 1 : -1);
  return from_bits(upward == (x > 0) ? bits_of(x) + 1 : bits_of(x) - 1);
}

#define DEFINE_NEXT(name, Goal)                                                                    \
  real REAL(name)(real x, Goal goal) {                                                             \
    if (isunordered((Goal)x, goal))                                                                \
      return NAN;                                                                                  \
    return (Goal)x == goal ? (real)goal : step_from(x, (Goal)x < goal);                            \
  }
DEFINE_NEXT(nextafter, real)
DEFINE_NEXT(nexttoward, long double)

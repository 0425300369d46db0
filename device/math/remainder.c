/* fmod, remainder and remquo, which are exact: long division on the significands. */
#include "real.h"

typedef struct {
  real rest;
  unsigned quotient; /* its low bits */
} division;

static uint64_t as_integer(real significand) {
  return (real_bits)(significand * power_of_two(FRACTION_BITS));
}

/* Of magnitudes. */
static division REAL(long_division)(real a, real b) {
  if (a < b)
    return (division){a, 0};
  if (!is_positive_finite(a) || !is_positive_finite(b))
    return (division){NAN, 0};
  decomposed dividend = decompose(a, 1), divisor = decompose(b, 1);
  uint64_t rest = as_integer(dividend.significand), unit = as_integer(divisor.significand);
  uint64_t quotient = 0;
  int places = dividend.exponent - divisor.exponent;
  do {
    int step = places < 64 - PRECISION ? places : 64 - PRECISION;
    uint64_t digit = (rest << step) / unit;
    rest = (rest << step) - digit * unit;
    quotient = (quotient << step) + digit;
    places -= step;
  } while (places > 0);
  real scaled = REAL(ldexp)((real)(real_bits)rest, divisor.exponent - FRACTION_BITS);
  return (division){scaled, (unsigned)quotient};
}

real REAL(fmod)(real x, real y) {
  return with_sign(REAL(long_division)(magnitude(x), magnitude(y)).rest, x);
}

real REAL(remquo)(real x, real y, int *quotient) {
  division d = REAL(long_division)(magnitude(x), magnitude(y));
  real to_next = magnitude(y) - d.rest;
  if (d.rest > to_next || (d.rest == to_next && d.quotient % 2))
    d = (division){-to_next, d.quotient + 1};
  int low_bits = (int)(d.quotient & INT32_MAX);
  *quotient = !signbit(x) == !signbit(y) ? low_bits : -low_bits;
  return signbit(x) ? -d.rest : d.rest;
}

real REAL(remainder)(real x, real y) {
  int quotient = 0;
  return REAL(remquo)(x, y, &quotient);
}

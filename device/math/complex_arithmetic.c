/* Complex multiplication and division, under the names that Clang calls. As C's Annex G asks, a
 * value with one infinite part is an infinity even if the other is NaN. */
#include "complex_real.h"

static bool is_lost(complex_real z) { return isnan(re(z)) && isnan(im(z)); }
static bool is_finite(complex_real z) { return isfinite(re(z)) && isfinite(im(z)); }

static complex_real product(complex_real z, complex_real w) {
  return rectangular(re(z) * re(w) - im(z) * im(w), re(z) * im(w) + im(z) * re(w));
}

static complex_real times(complex_real z, real factor) {
  return rectangular(re(z) * factor, im(z) * factor);
}

static real direction_of_part(real x, bool of_infinity) {
  return of_infinity || isnan(x) ? with_sign(isinf(x) ? 1 : 0, x) : x;
}

/* A value without infinities or NaN that points the same way. */
static complex_real direction(complex_real z) {
  return rectangular(direction_of_part(re(z), is_infinite(z)),
                     direction_of_part(im(z), is_infinite(z)));
}

complex_real BY_WIDTH(__mulsc3, __muldc3)(real a, real b, real c, real d) {
  complex_real z = rectangular(a, b), w = rectangular(c, d), result = product(z, w);
  bool overflowed = isinf(a * c) || isinf(b * d) || isinf(a * d) || isinf(b * c);
  if (is_lost(result) && (is_infinite(z) || is_infinite(w) || overflowed))
    return times(product(direction(z), direction(w)), INF);
  return result;
}

static complex_real scaled(complex_real z, int exponent) {
  return rectangular(REAL(ldexp)(re(z), exponent), REAL(ldexp)(im(z), exponent));
}

/* Only values whose products could leave the range are scaled. */
static int scale_of(complex_real z) {
  int exponent = is_positive_finite(larger_part(z)) ? REAL(ilogb)(larger_part(z)) : 0;
  return exponent > MAX_EXPONENT / 4 || exponent < MIN_EXPONENT / 4 ? exponent : 0;
}

static complex_real plain_quotient(complex_real z, complex_real w) {
  complex_real top = product(z, ~w);
  real norm = re(w) * re(w) + im(w) * im(w);
  return rectangular(re(top) / norm, im(top) / norm);
}

static complex_real quotient(complex_real z, complex_real w) {
  int above = scale_of(z), below = scale_of(w);
  if (above == 0 && below == 0)
    return plain_quotient(z, w);
  return scaled(plain_quotient(scaled(z, -above), scaled(w, -below)), above - below);
}

complex_real BY_WIDTH(__divsc3, __divdc3)(real a, real b, real c, real d) {
  complex_real z = rectangular(a, b), w = rectangular(c, d), result = quotient(z, w);
  if (!is_lost(result))
    return result;
  if (c == 0 && d == 0)
    return times(z, with_sign(INF, c));
  if (is_infinite(z) && is_finite(w))
    return times(product(direction(z), ~w), INF);
  if (is_infinite(w) && is_finite(z))
    return times(product(times(z, HALF), ~direction(w)), 0);
  return result;
}

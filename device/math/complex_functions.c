/* The functions of <complex.h>. The inverse ones use Kahan's formulas, which keep the signs of
 * zeros on the branch cuts. */
#include "complex_real.h"

static complex_real times_i(complex_real z) { return rectangular(-im(z), re(z)); }
static complex_real over_i(complex_real z) { return rectangular(im(z), -re(z)); }

/* A zero stays one beside an infinity or NaN, as along the axes it must. */
static real axis_product(real size, real direction) {
  return direction == 0 && !isfinite(size) ? with_sign(1, size) * direction : size * direction;
}

real REAL(creal)(complex_real z) { return re(z); }
real REAL(cimag)(complex_real z) { return im(z); }
real REAL(cabs)(complex_real z) { return REAL(hypot)(re(z), im(z)); }
real REAL(carg)(complex_real z) { return REAL(atan2)(im(z), re(z)); }
complex_real REAL(conj)(complex_real z) { return ~z; }

complex_real REAL(cproj)(complex_real z) {
  return is_infinite(z) ? rectangular(INF, with_sign(0, im(z))) : z;
}

/* `factor` e^x (cos y + i sin y), whose parts may be finite where e^x is not. */
static complex_real REAL(polar_exp)(real x, real y, real factor) {
  if (isinf(x) && !isfinite(y))
    return x > 0 ? rectangular(INF, NAN) : rectangular(0, 0);
  real half = REAL(exp)(x * HALF), scaled = half * factor;
  return rectangular(scaled * REAL(cos)(y) * half, y == 0 ? y : scaled * REAL(sin)(y) * half);
}

complex_real REAL(cexp)(complex_real z) { return REAL(polar_exp)(re(z), im(z), 1); }

/* An even exponent that takes z away from both ends of the range. */
static int safe_shift(complex_real z) {
  real size = larger_part(z);
  return size > power_of_two(MAX_EXPONENT - 2)   ? -4
         : size < power_of_two(MIN_EXPONENT + 2) ? 64
                                                 : 0;
}

complex_real REAL(clog)(complex_real z) {
  real large = larger_part(z), small = magnitude(large == magnitude(re(z)) ? im(z) : re(z));
  if (large > HALF && large < 2) { /* Near the unit circle, |z|^2 - 1 needs its exact terms. */
    pair excess = pair_sum(pair_scaled((pair){large, 0}, large), (pair){-1, 0});
    excess = pair_sum(excess, pair_scaled((pair){small, 0}, small));
    return rectangular(REAL(log1p)(excess.high) * HALF, REAL(carg)(z));
  }
  int shift = safe_shift(z);
  real size = REAL(cabs)(z * power_of_two(shift));
  return rectangular(mad((real)-shift, LN2, REAL(log)(size)), REAL(carg)(z));
}

complex_real REAL(cpow)(complex_real z, complex_real w) {
  return w == 0 ? 1 : z == 0 && re(w) > 0 ? 0 : REAL(cexp)(w * REAL(clog)(z));
}

complex_real REAL(csqrt)(complex_real z) {
  real y = im(z);
  if (isinf(y))
    return rectangular(INF, y);
  int shift = safe_shift(z);
  complex_real w = z * power_of_two(shift);
  real large = root((magnitude(re(w)) + REAL(cabs)(w)) * HALF) * power_of_two(-shift / 2);
  real small = large == 0 ? 0 : magnitude(y) / (2 * large);
  return re(z) < 0 ? rectangular(small, with_sign(large, y))
                   : rectangular(large, with_sign(small, y));
}

static bool is_far(real x) { return magnitude(x) > PRECISION; }

complex_real REAL(ccosh)(complex_real z) {
  real x = re(z), y = im(z);
  if (is_far(x))
    return REAL(polar_exp)(magnitude(x), x < 0 ? -y : y, HALF);
  real sine = REAL(sin)(y), growth = REAL(sinh)(x);
  return rectangular(REAL(cosh)(x) * REAL(cos)(y),
                     x == 0 ? axis_product(sine, x) : axis_product(growth, sine));
}

complex_real REAL(csinh)(complex_real z) {
  real x = re(z), y = im(z);
  if (is_far(x))
    return x < 0 ? -REAL(polar_exp)(-x, -y, HALF) : REAL(polar_exp)(x, y, HALF);
  return rectangular(axis_product(REAL(cos)(y), REAL(sinh)(x)),
                     y == 0 ? y : REAL(cosh)(x) * REAL(sin)(y));
}

complex_real REAL(ctanh)(complex_real z) {
  real x = re(z), y = im(z), t = REAL(tan)(y), secant_squared = mad(t, t, 1);
  if (isinf(x) && !isfinite(y))
    return rectangular(with_sign(1, x), 0);
  if (is_far(x) && isfinite(y))
    return rectangular(with_sign(1, x), 4 * t / secant_squared * REAL(exp)(-2 * magnitude(x)));
  real s = REAL(sinh)(x), divisor = mad(secant_squared, s * s, 1);
  return rectangular(x == 0 ? x : secant_squared * root(mad(s, s, 1)) * s / divisor,
                     y == 0 ? y : t / divisor);
}

complex_real REAL(ccos)(complex_real z) { return REAL(ccosh)(times_i(z)); }
complex_real REAL(csin)(complex_real z) { return over_i(REAL(csinh)(times_i(z))); }
complex_real REAL(ctan)(complex_real z) { return over_i(REAL(ctanh)(times_i(z))); }

/* Where 1 is nothing beside z^2. */
static bool is_huge(complex_real z) { return larger_part(z) > power_of_two(PRECISION); }

/* The parts of asin(z) and acos(z), whose imaginary parts differ only in sign. */
typedef struct {
  real asin, acos, imaginary;
} arc;

static arc REAL(arc_of)(complex_real z) {
  real x = re(z), y = im(z);
  if (is_huge(z))
    return (arc){REAL(atan2)(x, magnitude(y)), REAL(atan2)(magnitude(y), x),
                 with_sign(re(REAL(clog)(z)) + LN2, y)};
  if (x == 0)
    return (arc){x, PI * HALF, REAL(asinh)(y)};
  complex_real below = REAL(csqrt)(rectangular(1 - x, -y)),
               above = REAL(csqrt)(rectangular(1 + x, y));
  return (arc){REAL(atan2)(x, re(below) * re(above) - im(below) * im(above)),
               2 * REAL(atan2)(re(below), re(above)),
               REAL(asinh)(re(below) * im(above) - im(below) * re(above))};
}

complex_real REAL(casin)(complex_real z) {
  arc a = REAL(arc_of)(z);
  return rectangular(a.asin, a.imaginary);
}

complex_real REAL(cacos)(complex_real z) {
  arc a = REAL(arc_of)(z);
  return rectangular(a.acos, -a.imaginary);
}

complex_real REAL(cacosh)(complex_real z) {
  arc a = REAL(arc_of)(z);
  return rectangular(magnitude(a.imaginary), with_sign(a.acos, im(z)));
}

complex_real REAL(casinh)(complex_real z) { return over_i(REAL(casin)(times_i(z))); }

complex_real REAL(catanh)(complex_real z) {
  real a = magnitude(re(z)), y = im(z), distance = REAL(hypot)(1 - a, y);
  if (is_huge(z))
    return rectangular(with_sign(is_infinite(z) ? 0 : a / distance / distance, re(z)),
                       isnan(y) || (isnan(a) && !isinf(y)) ? NAN : with_sign(PI * HALF, y));
  /* Close to the pole at 1 the quotient would overflow. */
  real growth = distance < power_of_two(-PRECISION) ? 2 * (LN2 - REAL(log)(distance))
                                                    : REAL(log1p)(4 * a / distance / distance);
  real angle = REAL(atan2)(2 * y, mad(-y, y, (1 - a) * (1 + a)));
  return rectangular(with_sign(a == 0 ? 0 : growth / 4, re(z)), angle * HALF);
}

complex_real REAL(catan)(complex_real z) { return over_i(REAL(catanh)(times_i(z))); }

/* Exponentials, powers and the hyperbolic functions. */
#include "real.h"

/* Beyond this, e^x times any factor that is passed here is zero or infinite. */
constexpr real EXP_LIMIT = BY_WIDTH(128, 800);

/* e^x = 2^exponent (1 + head + tail) */
typedef struct {
  int exponent;
  real head, tail;
} reduced_exp;

INLINE reduced_exp reduce(pair x) {
  rounded_product n = round_product(x.high, LOG2_E);
  real head = mad(n.value, -LN2, x.high), low = mad(n.value, -LN2_LOW, x.low), r = head + low;
  return (reduced_exp){n.count, head, mad(r * r, POLYNOMIAL(EXP, r), low)};
}

[[gnu::always_inline]] real REAL(__devk_scaled_exp)(pair x, real factor) {
  if (RARELY(magnitude(x.high) > EXP_LIMIT))
    return (x.high > 0 ? INF : 0) * factor;
  reduced_exp e = reduce(x);
  pair leading = normalized(1, e.head);
  real value = (leading.high + (leading.low + e.tail)) * factor;
  return times_power_of_two(value, e.exponent);
}

static real exp_of(pair x) { return REAL(__devk_scaled_exp)(x, 1); }
static real half_exp(real x) { return REAL(__devk_scaled_exp)((pair){x, 0}, HALF); }

real REAL(exp)(real x) { return exp_of((pair){x, 0}); }
real REAL(exp2)(real x) { return exp_of(pair_scaled(PAIR(LN2), x)); }
real REAL(exp10)(real x) { return exp_of(pair_scaled(PAIR(LN10), x)); }

real REAL(expm1)(real x) {
  if (!(magnitude(x) < PRECISION))
    return REAL(exp)(x) - 1;
  reduced_exp e = reduce((pair){x, 0});
  real scale = power_of_two(e.exponent);
  return with_sign(mad(scale, e.tail, mad(scale, e.head, scale - 1)), x);
}

static real power_at_limit(real base, real y) {
  if (y == 0 || base == 1)
    return 1;
  if (isunordered(base, y))
    return base + y;
  return (base > 1) == (y > 0) ? INF : 0;
}

real REAL(pow)(real x, real y) {
  real base = magnitude(x);
  bool ordinary = is_positive_finite(base);
  real result = ordinary && magnitude(y) < INF
                    ? exp_of(pair_scaled(REAL(__devk_precise_log)(base), y))
                    : power_at_limit(base, y);
  if (!signbit(x))
    return result;
  if (ordinary && whole_part(y) != y)
    return NAN;
  return is_odd_integer(y) ? -result : result;
}

real REAL(sinh)(real x) {
  if (!(magnitude(x) < PRECISION))
    return with_sign(half_exp(magnitude(x)), x);
  real e = REAL(expm1)(magnitude(x));
  return with_sign((e + e / (e + 1)) * HALF, x);
}

real REAL(cosh)(real x) {
  real half = half_exp(magnitude(x));
  return half + HALF * HALF / half;
}

#if REAL_BITS == 32
float __devk_rough_exp2(float x) { return exp2f(x); }
float __devk_rough_reciprocal(float x) { return 1 / x; }

/* From 1.25 on, the rough part is so small beside 1 that its error stays within the bound. */
float tanhf(float x) {
  float a = magnitude(x);
  if (a < 1.25F)
    return with_sign(mad(a * a * POLYNOMIAL(TANH, a * a), a, a), x);
  float growth = __devk_rough_exp2(a * (2 * LOG2_E));
  return with_sign(mad(__devk_rough_reciprocal(growth + 1), -2, 1), x);
}
#else
double tanh(double x) {
  double e = expm1(-2 * magnitude(x));
  return with_sign(e / (e + 2), x);
}
#endif

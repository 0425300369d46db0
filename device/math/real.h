/* Every file of this folder is compiled twice, with `real` as float and as double. This header
 * holds what differs between the two, and the small tools that the functions share. */
#pragma once

#include <complex.h>
#include <math.h>
#include <stdint.h>

#if REAL_BITS == 32
typedef float real;
typedef uint32_t real_bits;
typedef int32_t signed_bits;
#define REAL(name) name##f
#define BY_WIDTH(for_float, for_double) for_float
#else
typedef double real;
typedef uint64_t real_bits;
typedef int64_t signed_bits;
#define REAL(name) name
#define BY_WIDTH(for_float, for_double) for_double
#endif

#include "constants.h"

#define INLINE [[gnu::always_inline]] static inline
#define RARELY(condition) __builtin_expect(condition, 0)

enum {
  FRACTION_BITS = BY_WIDTH(23, 52),
  PRECISION = FRACTION_BITS + 1,
  MAX_EXPONENT = BY_WIDTH(127, 1023),
  MIN_EXPONENT = 1 - MAX_EXPONENT,
};
constexpr real HALF = 0.5F;
constexpr real INF = __builtin_inff();

INLINE real_bits bits_of(real x) { return __builtin_bit_cast(real_bits, x); }
INLINE real from_bits(real_bits bits) { return __builtin_bit_cast(real, bits); }

/* The operations that every target has as instructions. */
INLINE real mad(real a, real b, real c) { return __builtin_elementwise_fma(a, b, c); }
INLINE real magnitude(real x) { return __builtin_elementwise_abs(x); }
INLINE real with_sign(real x, real sign) { return __builtin_elementwise_copysign(x, sign); }
INLINE real root(real x) { return __builtin_elementwise_sqrt(x); }
INLINE real nearest(real x) { return __builtin_elementwise_rint(x); }
INLINE real whole_part(real x) { return __builtin_elementwise_trunc(x); }

INLINE real power_of_two(int exponent) {
  return from_bits((real_bits)(exponent + MAX_EXPONENT) << FRACTION_BITS);
}

/* In two steps, so that the exponent may be up to twice that of a normal number. */
INLINE real times_power_of_two(real x, int exponent) {
  real_bits biased = (unsigned)exponent + 2 * MAX_EXPONENT, first = biased / 2 << FRACTION_BITS;
  return x * from_bits(first) * from_bits((biased << FRACTION_BITS) - first);
}

INLINE bool is_positive_finite(real x) { return bits_of(x) - 1 < bits_of(INF) - 1; }
INLINE bool is_odd_integer(real x) { return magnitude(x - 2 * whole_part(x * HALF)) == 1; }

INLINE real horner(const real *terms, int count, real x) {
  real sum = terms[count - 1];
#pragma unroll
  for (int i = count - 2; i >= 0; i--)
    sum = mad(sum, x, terms[i]);
  return sum;
}
#define POLYNOMIAL(name, x) horner(name##_TERMS, sizeof name##_TERMS / sizeof(real), x)

/* An integer in both forms, of which `count` is right modulo a large power of two. */
typedef struct {
  real value;
  int count;
} rounded_product;

/* The sum has no bits below the point. Unlike a conversion, this is defined for NaN. */
INLINE rounded_product round_product(real a, real b) {
  real shifter = 3 * power_of_two(FRACTION_BITS - 1), sum = mad(a, b, shifter);
  return (rounded_product){sum - shifter, (int)(bits_of(sum) - bits_of(shifter))};
}

typedef struct {
  real significand;
  int exponent;
} decomposed;

/* x = significand * 2^exponent, with least <= significand < 2 least, for a positive finite x. */
INLINE decomposed decompose(real x, real least) {
  bool subnormal = x < power_of_two(MIN_EXPONENT);
  real_bits bits = bits_of(subnormal ? x * power_of_two(PRECISION) : x);
  signed_bits exponent = (signed_bits)(bits - bits_of(least)) >> FRACTION_BITS;
  return (decomposed){from_bits(bits - ((real_bits)exponent << FRACTION_BITS)),
                      (int)exponent - (subnormal ? PRECISION : 0)};
}

/* A value of about twice the precision, as an unevaluated sum. */
typedef struct {
  real high, low;
} pair;
#define PAIR(constant) ((pair){constant, constant##_LOW})

INLINE pair normalized(real large, real small) {
  real high = large + small;
  return (pair){high, small - (high - large)};
}

INLINE pair pair_negated(pair a) { return (pair){-a.high, -a.low}; }

INLINE pair pair_sum(pair a, pair b) {
  real high = a.high + b.high, taken = high - a.high;
  real lost = (a.high - (high - taken)) + (b.high - taken);
  return normalized(high, lost + a.low + b.low);
}

INLINE pair pair_scaled(pair a, real b) {
  real high = a.high * b;
  return (pair){high, mad(a.low, b, mad(a.high, b, -high))};
}

/* factor * e^x, which overflows or underflows only if the product does. */
real REAL(__devk_scaled_exp)(pair x, real factor);
/* The logarithm of a positive finite x, good to about ten bits more than a real holds. */
pair REAL(__devk_precise_log)(real x);
real REAL(sinpi)(real x);
real REAL(rsqrt)(real x);

/* A target may replace these two with instructions that are off by 2 ulp and by 1 ulp, and that
 * flush subnormals. */
float __devk_rough_exp2(float x);
float __devk_rough_reciprocal(float x);

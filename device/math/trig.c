/* Sine, cosine and tangent, for arguments of any size. */
#include "real.h"

/* The angle `rest` + `quadrant` pi / 2, where `rest` is at most about pi / 4 in size. */
typedef struct {
  real rest;
  unsigned quadrant;
} angle;

/* Enough bits of 2 / pi for the number that lies closest to a multiple of pi / 2. */
enum { WINDOW_WORDS = BY_WIDTH(3, 6) };

/* A number below 4, with two bits before the point. */
typedef struct {
  uint64_t top, below;
} quadrant_count;

/* |x| * 2 / pi modulo 4, from the lowest word up. The bits of 2 / pi above the window would only
 * add multiples of 4. */
INLINE quadrant_count count_quadrants(real x) {
  real_bits bits = bits_of(magnitude(x)), one = (real_bits)1 << FRACTION_BITS;
  uint64_t significand = bits % one + one, carry = 0;
  unsigned first_bit = (unsigned)(bits / one) - MAX_EXPONENT - FRACTION_BITS + 30;
  const uint32_t *words = TWO_OVER_PI_WORDS + first_bit / 32;
  quadrant_count count = {};
#pragma unroll BY_WIDTH(WINDOW_WORDS, 1)
  for (int i = WINDOW_WORDS - 1; i >= 0; i--) {
    uint64_t word = __builtin_elementwise_fshl(words[i], words[i + 1], first_bit);
    uint64_t sum = word * (uint32_t)significand + (uint32_t)carry;
    carry = (carry >> 32) + (sum >> 32) + word * (significand >> 32);
    count = (quadrant_count){sum << 32 | count.top >> 32, count.top << 32 | count.below >> 32};
  }
  return count;
}

/* Payne and Hanek's method. It is rarely needed, so kernels share one copy. */
[[gnu::noinline, gnu::cold]] static angle REAL(reduce_huge_angle)(real x) {
  if (!(magnitude(x) < INF))
    return (angle){NAN, 0};
  quadrant_count count = count_quadrants(x);
  uint64_t quadrant = (count.top + (1ULL << 61)) >> 62;
  int64_t fraction = (int64_t)(count.top - (quadrant << 62));
  real high = (real)fraction, low = (real)(fraction - (int64_t)high);
#if REAL_BITS == 64
  low += (real)count.below * 0x1p-64;
#endif
  real rest = mad(high, PI, mad(low, PI, high * PI_LOW)) * power_of_two(-63);
  return x < 0 ? (angle){-rest, -(unsigned)quadrant} : (angle){rest, (unsigned)quadrant};
}

INLINE angle reduce(real x) {
  if (RARELY(magnitude(x) >= power_of_two(BY_WIDTH(17, 32))))
    return REAL(reduce_huge_angle)(x);
  rounded_product n = round_product(x, 2 / PI);
#pragma unroll
  for (int i = 0; i < 3; i++)
    x = mad(n.value, -HALF_PI_PARTS[i], x);
  return (angle){x, n.count};
}

/* The angle pi x. */
INLINE angle reduce_half_turns(real x) {
  real within_turn = x - 2 * whole_part(x * HALF);
  rounded_product n = round_product(within_turn, 2);
  real rest = mad(n.value, -HALF, within_turn);
  return (angle){mad(rest, PI, rest * PI_LOW), n.count};
}

/* The cube is +0 for either zero, so that the sum has the sign of r. */
INLINE real small_sin(real r) { return mad(mad(r * r, r, 0), POLYNOMIAL(SIN, r * r), r); }
INLINE real small_cos(real r) { return mad(r * r, POLYNOMIAL(COS, r * r), 1); }

INLINE real sin_of(angle a) {
  real sine = small_sin(a.rest), cosine = small_cos(a.rest); /* Both, so that no warp diverges. */
  real value = a.quadrant & 1 ? cosine : sine;
  return a.quadrant & 2 ? -value : value;
}

INLINE real cos_of(angle a) { return sin_of((angle){a.rest, a.quadrant + 1}); }

real REAL(sin)(real x) { return sin_of(reduce(x)); }
real REAL(cos)(real x) { return cos_of(reduce(x)); }

void REAL(sincos)(real x, real *sine, real *cosine) {
  angle a = reduce(x);
  *sine = sin_of(a);
  *cosine = cos_of(a);
}

real REAL(tan)(real x) {
  angle a = reduce(x);
  real sine = small_sin(a.rest), cosine = small_cos(a.rest);
  return (a.quadrant & 1 ? -cosine : sine) / (a.quadrant & 1 ? sine : cosine);
}

real REAL(sinpi)(real x) {
  real value = sin_of(reduce_half_turns(x));
  return value == 0 ? with_sign(0, x) : value;
}

/* Adding zero makes every zero positive. */
real REAL(cospi)(real x) { return cos_of(reduce_half_turns(x)) + 0; }

void REAL(sincospi)(real x, real *sine, real *cosine) {
  *sine = REAL(sinpi)(x);
  *cosine = REAL(cospi)(x);
}

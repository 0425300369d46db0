/* Conversions between floats and 128-bit integers, under the names that compilers call. */
#include <stdint.h>

/* For SPIR-V, Clang knows these types by no other name. */
typedef int int128 __attribute__((mode(TI)));
typedef unsigned uint128 __attribute__((mode(TI)));

static double power_of_two(int exponent) {
  return __builtin_bit_cast(double, (uint64_t)(exponent + 1023) << 52);
}

/* The top 64 significant bits, the lowest of them set if any below is, so that one rounding of the
 * result is the rounding of the whole. */
static uint64_t leading_bits(uint128 x, int *dropped) {
  uint64_t high = x >> 64, low = x;
  *dropped = 64 - __builtin_clzg(high, 64);
  if (!high)
    return low;
  int kept = 64 - *dropped;
  return high << kept | low >> 1 >> (*dropped - 1) | (low << kept != 0);
}

#define DEFINE_CONVERSIONS(T, mode)                                                                \
  T __floatunti##mode(uint128 x) {                                                                 \
    int dropped = 0;                                                                               \
    T leading = (T)leading_bits(x, &dropped);                                                      \
    return leading * (T)power_of_two(dropped);                                                     \
  }                                                                                                \
  T __floatti##mode(int128 x) {                                                                    \
    T magnitude = __floatunti##mode(x < 0 ? -(uint128)x : (uint128)x);                             \
    return x < 0 ? -magnitude : magnitude;                                                         \
  }                                                                                                \
  uint128 __fixuns##mode##ti(T x) {                                                                \
    uint64_t high = (uint64_t)(x * (T)0x1p-64);                                                    \
    return (uint128)high << 64 | (uint64_t)(x - (T)high * (T)0x1p64);                              \
  }                                                                                                \
  int128 __fix##mode##ti(T x) {                                                                    \
    uint128 magnitude = __fixuns##mode##ti(x < 0 ? -x : x);                                        \
    return (int128)(x < 0 ? -magnitude : magnitude);                                               \
  }
DEFINE_CONVERSIONS(float, sf)
DEFINE_CONVERSIONS(double, df)

/* CUDA's floating-point intrinsics, in portable form. */
#include "../targets/target.h"

#include <limits.h>
#include <math.h>

#define DEFINE_ARITHMETIC(T)                                                                       \
  T __devk_##T##_add(T a, T b) { return a + b; }                                                   \
  T __devk_##T##_sub(T a, T b) { return a - b; }                                                   \
  T __devk_##T##_mul(T a, T b) { return a * b; }                                                   \
  T __devk_##T##_div(T a, T b) { return a / b; }
DEFINE_ARITHMETIC(float)
DEFINE_ARITHMETIC(double)

/* As PTX's cvt: NaN gives 0, or the top bit alone if either type has 64 bits. */
#define DEFINE_CONVERSION(From, To, name, least, most)                                             \
  To __devk_##From##_to_##name(From x) {                                                           \
    if (isnan(x))                                                                                  \
      return sizeof(From) + sizeof(To) == 8 ? 0 : (To)(1ULL << (8 * sizeof(To) - 1));              \
    return x <= (From)(least) ? (least) : x >= (From)(most) ? (most) : (To)x;                      \
  }
#define DEFINE_CONVERSIONS(From)                                                                   \
  DEFINE_CONVERSION(From, int, int, INT_MIN, INT_MAX)                                              \
  DEFINE_CONVERSION(From, unsigned, uint, 0, UINT_MAX)                                             \
  DEFINE_CONVERSION(From, long long, ll, LLONG_MIN, LLONG_MAX)                                     \
  DEFINE_CONVERSION(From, unsigned long long, ull, 0, ULLONG_MAX)
DEFINE_CONVERSIONS(float)
DEFINE_CONVERSIONS(double)

float __devk_saturate(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

float __devk_fast_exp2(float x) { return exp2f(x); }
float __devk_fast_log2(float x) { return log2f(x); }
float __devk_fast_sin(float x) { return sinf(x); }
float __devk_fast_cos(float x) { return cosf(x); }
float __devk_fast_divide(float a, float b) { return a / b; }
float __devk_fast_tan(float x) {
  return __devk_fast_divide(__devk_fast_sin(x), __devk_fast_cos(x));
}

void __devk_fast_sincos(float x, float *sine, float *cosine) {
  *sine = __devk_fast_sin(x);
  *cosine = __devk_fast_cos(x);
}

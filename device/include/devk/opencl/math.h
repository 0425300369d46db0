/* The math and common functions. See builtins.h. */

/* The function for REAL. The library answers to __nv_ names too, which leaves sinf to the user. */
#define LIBRARY(result, name, ...) CALL(result, FOR_REAL(name), __VA_ARGS__)
#define OWN(name, parameters, ...) LIBRARY(REAL, __devk_cl_##name, parameters, __VA_ARGS__)
#define UNARY(name, x) LIBRARY(REAL, __nv_##name, (REAL), x)
#define BINARY(name, x, y) LIBRARY(REAL, __nv_##name, (REAL, REAL), x, y)
#define INTRINSIC(name, x) __builtin_elementwise_##name((REAL)x)
#define PI ((REAL)3.141592653589793238)

#define LANE_acos(x) INTRINSIC(acos, x)
#define LANE_asin(x) INTRINSIC(asin, x)
#define LANE_atan(x) INTRINSIC(atan, x)
#define LANE_ceil(x) INTRINSIC(ceil, x)
#define LANE_cos(x) INTRINSIC(cos, x)
#define LANE_cosh(x) INTRINSIC(cosh, x)
#define LANE_exp(x) INTRINSIC(exp, x)
#define LANE_exp10(x) INTRINSIC(exp10, x)
#define LANE_exp2(x) INTRINSIC(exp2, x)
#define LANE_floor(x) INTRINSIC(floor, x)
#define LANE_log(x) INTRINSIC(log, x)
#define LANE_log10(x) INTRINSIC(log10, x)
#define LANE_log2(x) INTRINSIC(log2, x)
#define LANE_rint(x) INTRINSIC(rint, x)
#define LANE_round(x) INTRINSIC(round, x)
#define LANE_sin(x) INTRINSIC(sin, x)
#define LANE_sinh(x) INTRINSIC(sinh, x)
#define LANE_tan(x) INTRINSIC(tan, x)
#define LANE_tanh(x) INTRINSIC(tanh, x)
#define LANE_trunc(x) INTRINSIC(trunc, x)
#define LANE_sqrt(x) INTRINSIC(sqrt, x)
#define LANE_fabs(x) __builtin_elementwise_abs(x)
#define LANE_acosh(x) UNARY(acosh, x)
#define LANE_asinh(x) UNARY(asinh, x)
#define LANE_atanh(x) UNARY(atanh, x)
#define LANE_cbrt(x) UNARY(cbrt, x)
#define LANE_cospi(x) UNARY(cospi, x)
#define LANE_erf(x) UNARY(erf, x)
#define LANE_erfc(x) UNARY(erfc, x)
#define LANE_expm1(x) UNARY(expm1, x)
#define LANE_lgamma(x) UNARY(lgamma, x)
#define LANE_log1p(x) UNARY(log1p, x)
#define LANE_logb(x) UNARY(logb, x)
#define LANE_rsqrt(x) UNARY(rsqrt, x)
#define LANE_sinpi(x) UNARY(sinpi, x)
#define LANE_tgamma(x) UNARY(tgamma, x)
#define LANE_fdim(x, y) BINARY(fdim, x, y)
#define LANE_hypot(x, y) BINARY(hypot, x, y)
#define LANE_remainder(x, y) BINARY(remainder, x, y)
#define LANE_atan2(x, y) __builtin_elementwise_atan2((REAL)x, (REAL)y)
#define LANE_fmod(x, y) __builtin_elementwise_fmod((REAL)x, (REAL)y)
#define LANE_pow(x, y) __builtin_elementwise_pow((REAL)x, (REAL)y)
#define LANE_copysign(x, y) __builtin_elementwise_copysign(x, y)
#define LANE_fmin(x, y) __builtin_elementwise_min(x, y)
#define LANE_fmax(x, y) __builtin_elementwise_max(x, y)
#define LANE_fma(x, y, z) __builtin_elementwise_fma(x, y, z)
#define LANE_ldexp(x, n) LIBRARY(REAL, __nv_ldexp, (REAL, int), x, n)

#define LANE_acospi(x) (LANE_acos(x) / PI)
#define LANE_asinpi(x) (LANE_asin(x) / PI)
#define LANE_atanpi(x) (LANE_atan(x) / PI)
#define LANE_atan2pi(x, y) (LANE_atan2(x, y) / PI)
#define LANE_tanpi(x) (LANE_sinpi(x) / LANE_cospi(x))
#define LANE_pown(x, n) OWN(pown, (REAL, int), x, n)
#define LANE_rootn(x, n) OWN(rootn, (REAL, int), x, n)
#define LANE_powr(x, y) OWN(powr, (REAL, REAL), x, y)
#define LANE_mad(x, y, z) (x * y + z)
#define LANE_divide(x, y) (x / y)
#define LANE_recip(x) (1 / x)
#define LANE_ilogb(x) (x != x ? __INT_MAX__ : LIBRARY(int, __nv_ilogb, (REAL), x))
#define LANE_nan(code) FROM_BITS(R, BITS((R)__builtin_nanf("")) | (code & MOST(T) >> 1))
#define LANE_maxmag(x, y)                                                                          \
  (LANE_fabs(x) > LANE_fabs(y) ? x : LANE_fabs(y) > LANE_fabs(x) ? y : LANE_fmax(x, y))
#define LANE_minmag(x, y)                                                                          \
  (LANE_fabs(x) < LANE_fabs(y) ? x : LANE_fabs(y) < LANE_fabs(x) ? y : LANE_fmin(x, y))
#define LANE_nextafter(x, y)                                                                       \
  (x != x || y != y ? x + y                                                                        \
   : x == y         ? y                                                                            \
   : x == 0         ? LANE_copysign(FROM_BITS(T, 1), y)                                            \
                    : FROM_BITS(T, BITS(x) + ((x < y) == (x > 0) ? 1 : -1)))

/* These give a second result through a pointer. */
#define LANE_frexp(x, exponent) LIBRARY(REAL, __nv_frexp, (REAL, int *), x, exponent + LANE)
#define LANE_remquo(x, y, quotient)                                                                \
  LIBRARY(REAL, __nv_remquo, (REAL, REAL, int *), x, y, quotient + LANE)
#define LANE_lgamma_r(x, sign)                                                                     \
  (sign[LANE] = LIBRARY(int, __devk_cl_gamma_sign, (REAL), x), LANE_lgamma(x))
#define LANE_modf(x, whole)                                                                        \
  (whole[LANE] = LANE_trunc(x), LANE_copysign((T)(__builtin_isinf(x) ? 0 : x - LANE_trunc(x)), x))
#define LANE_fract(x, whole)                                                                       \
  (whole[LANE] = LANE_floor(x),                                                                    \
   x == 0 || x != x     ? x                                                                        \
   : __builtin_isinf(x) ? LANE_copysign((T)0, x)                                                   \
                        : LANE_fmin((T)(x - LANE_floor(x)), FROM_BITS(T, BITS((T)1) - 1)))
#define LANE_sincos(x, cosine)                                                                     \
  ({                                                                                               \
    REAL both[2];                                                                                  \
    LIBRARY(void, __nv_sincos, (REAL, REAL *, REAL *), x, both, both + 1);                         \
    cosine[LANE] = both[1];                                                                        \
    both[0];                                                                                       \
  })

/* As rough as CUDA's __sinf and its kin. The half_ functions are the full ones. */
#define FAST(name, x) CALL(float, __devk_fast_##name, (float), x)
#define LANE_native_sin(x) FAST(sin, x)
#define LANE_native_cos(x) FAST(cos, x)
#define LANE_native_tan(x) FAST(tan, x)
#define LANE_native_exp2(x) FAST(exp2, x)
#define LANE_native_log2(x) FAST(log2, x)
#define LANE_native_exp(x) FAST(math_expf, x)
#define LANE_native_exp10(x) FAST(math_exp10f, x)
#define LANE_native_log(x) FAST(math_logf, x)
#define LANE_native_log10(x) FAST(math_log10f, x)
#define LANE_native_powr(x, y) FAST(exp2, y *FAST(log2, x))
#define LANE_native_divide(x, y) CALL(float, __devk_fast_divide, (float, float), x, y)
#define LANE_native_recip(x) LANE_native_divide(1, x)
#define LANE_native_sqrt(x) LANE_sqrt(x)
#define LANE_native_rsqrt(x) LANE_rsqrt(x)

#define LANE_degrees(x) (x * (REAL)57.29577951308232088)
#define LANE_radians(x) (x * (REAL)0.01745329251994329577)
#define LANE_mix(x, y, weight) (((REAL)y - x) * weight + x)
#define LANE_step(edge, x) (x < edge ? 0 : 1)
#define LANE_sign(x) (x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0)
#define LANE_smoothstep(low, high, x)                                                              \
  ({                                                                                               \
    REAL t = LANE_clamp(((REAL)x - low) / ((REAL)high - low), (REAL)0, (REAL)1);                   \
    (3 - 2 * t) * t *t;                                                                            \
  })

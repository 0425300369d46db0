/* The names under which other compilers' IR calls libdevice for what is not C's math. */
#include <devk/cuda.h>

#define UNARY(R, name, A, how)                                                                     \
  R __nv_##name(A a) { return how(a); }
#define BINARY(T, name, how)                                                                       \
  T __nv_##name(T a, T b) { return how(a, b); }
#define SAME_UNARY(R, name, A) UNARY(R, name, A, __##name)
#define SAME_BINARY(T, name) BINARY(T, name, __##name)
#define FAST(name) UNARY(float, fast_##name, float, __##name)

typedef long long wide;
typedef unsigned long long unsigned_wide;

/* clang-format off */
SAME_UNARY(int, popc, unsigned) SAME_UNARY(int, popcll, unsigned_wide)
SAME_UNARY(int, clz, int) SAME_UNARY(int, clzll, wide) SAME_UNARY(int, ffsll, wide)
SAME_UNARY(unsigned, brev, unsigned) SAME_UNARY(unsigned_wide, brevll, unsigned_wide)
SAME_UNARY(int, float_as_int, float) SAME_UNARY(float, int_as_float, int)
SAME_UNARY(wide, double_as_longlong, double) SAME_UNARY(double, longlong_as_double, wide)
SAME_UNARY(int, float2int_rn, float) SAME_UNARY(int, double2int_rn, double)
SAME_UNARY(float, saturatef, float) SAME_UNARY(float, frcp_rn, float) SAME_UNARY(float, fsqrt_rn, float)
SAME_BINARY(int, mul24) SAME_BINARY(unsigned, umul24)
SAME_BINARY(int, mulhi) SAME_BINARY(unsigned, umulhi)
SAME_BINARY(wide, mul64hi) SAME_BINARY(unsigned_wide, umul64hi)
SAME_BINARY(float, fadd_rn) SAME_BINARY(float, fmul_rn) SAME_BINARY(float, fdiv_rn)
BINARY(int, min, __builtin_elementwise_min) BINARY(int, max, __builtin_elementwise_max)
BINARY(unsigned, umin, umin) BINARY(unsigned, umax, umax)
BINARY(wide, llmin, llmin) BINARY(wide, llmax, llmax)
BINARY(unsigned_wide, ullmin, ullmin) BINARY(unsigned_wide, ullmax, ullmax)
UNARY(int, isnanf, float, isnan) UNARY(int, isnand, double, isnan)
UNARY(int, isinff, float, isinf) UNARY(int, isinfd, double, isinf)
UNARY(int, finitef, float, isfinite) UNARY(int, isfinited, double, isfinite)
UNARY(int, signbitf, float, signbit) UNARY(int, signbitd, double, signbit)
FAST(sinf) FAST(cosf) FAST(tanf) FAST(expf) FAST(exp10f) FAST(logf) FAST(log2f) FAST(log10f)
BINARY(float, fast_powf, __powf) BINARY(float, fast_fdividef, __fdividef)

float __nv_powif(float x, int n) { return (float)pow(x, n); }
/* clang-format on */

double __nv_powi(double x, int n) { return pow(x, n); }

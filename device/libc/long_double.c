/* long double is double on every target, so each of its functions is the one for double. */
#include <complex.h>
#include <math.h>

typedef long double wide;
typedef long double _Complex wide_complex;
static_assert(sizeof(wide) == sizeof(double));

#define UNARY(Result, name, A)                                                                     \
  Result name##l(A a) { return name(a); }
#define BINARY(name, A, B)                                                                         \
  A name##l(A a, B b) { return name(a, b); }

UNARY(wide, acos, wide)
UNARY(wide, acosh, wide)
UNARY(wide, asin, wide)
UNARY(wide, asinh, wide)
UNARY(wide, atan, wide)
UNARY(wide, atanh, wide)
UNARY(wide, cbrt, wide)
UNARY(wide, ceil, wide)
UNARY(wide, cos, wide)
UNARY(wide, cosh, wide)
UNARY(wide, erf, wide)
UNARY(wide, erfc, wide)
UNARY(wide, exp, wide)
UNARY(wide, exp10, wide)
UNARY(wide, exp2, wide)
UNARY(wide, expm1, wide)
UNARY(wide, fabs, wide)
UNARY(wide, floor, wide)
UNARY(wide, lgamma, wide)
UNARY(wide, log, wide)
UNARY(wide, log10, wide)
UNARY(wide, log1p, wide)
UNARY(wide, log2, wide)
UNARY(wide, logb, wide)
UNARY(wide, nearbyint, wide)
UNARY(wide, rint, wide)
UNARY(wide, round, wide)
UNARY(wide, roundeven, wide)
UNARY(wide, sin, wide)
UNARY(wide, sinh, wide)
UNARY(wide, sqrt, wide)
UNARY(wide, tan, wide)
UNARY(wide, tanh, wide)
UNARY(wide, tgamma, wide)
UNARY(wide, trunc, wide)
UNARY(wide, nan, const char *)
UNARY(int, ilogb, wide)
UNARY(long, lrint, wide)
UNARY(long long, llrint, wide)
UNARY(long, lround, wide)
UNARY(long long, llround, wide)
BINARY(atan2, wide, wide)
BINARY(copysign, wide, wide)
BINARY(fdim, wide, wide)
BINARY(fmax, wide, wide)
BINARY(fmin, wide, wide)
BINARY(fmod, wide, wide)
BINARY(hypot, wide, wide)
BINARY(nextafter, wide, wide)
BINARY(nexttoward, wide, wide)
BINARY(pow, wide, wide)
BINARY(remainder, wide, wide)
BINARY(frexp, wide, int *)
BINARY(ldexp, wide, int)
BINARY(scalbn, wide, int)
BINARY(scalbln, wide, long)
UNARY(wide, cabs, wide_complex)
UNARY(wide, carg, wide_complex)
UNARY(wide, cimag, wide_complex)
UNARY(wide, creal, wide_complex)
UNARY(wide_complex, cacos, wide_complex)
UNARY(wide_complex, cacosh, wide_complex)
UNARY(wide_complex, casin, wide_complex)
UNARY(wide_complex, casinh, wide_complex)
UNARY(wide_complex, catan, wide_complex)
UNARY(wide_complex, catanh, wide_complex)
UNARY(wide_complex, ccos, wide_complex)
UNARY(wide_complex, ccosh, wide_complex)
UNARY(wide_complex, cexp, wide_complex)
UNARY(wide_complex, clog, wide_complex)
UNARY(wide_complex, conj, wide_complex)
UNARY(wide_complex, cproj, wide_complex)
UNARY(wide_complex, csin, wide_complex)
UNARY(wide_complex, csinh, wide_complex)
UNARY(wide_complex, csqrt, wide_complex)
UNARY(wide_complex, ctan, wide_complex)
UNARY(wide_complex, ctanh, wide_complex)
BINARY(cpow, wide_complex, wide_complex)

wide fmal(wide a, wide b, wide c) { return fma(a, b, c); }
wide remquol(wide x, wide y, int *quotient) { return remquo(x, y, quotient); }

wide modfl(wide x, wide *whole) {
  double part = 0, fraction = modf(x, &part);
  *whole = part;
  return fraction;
}

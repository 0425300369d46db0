// tolerance: 2e-6
// <complex.h>, on the axes, on both sides of the branch cuts, and at infinity.
#include "program.h"

#include <complex.h>
#include <math.h>

#define PARTS(x) record_parts(__LINE__, x)

static void record_parts(int line, double complex z) {
  *next_record++ = (record){line, creal(z)};
  *next_record++ = (record){line, cimag(z)};
}

#define TRY(T, s)                                                                                  \
  static void try##s(T complex z) {                                                                \
    static T complex (*const functions[])(T complex) = {                                           \
      cexp##s,                                                                                     \
      clog##s,                                                                                     \
      csqrt##s,                                                                                    \
      csin##s,                                                                                     \
      ccos##s,                                                                                     \
      ctan##s,                                                                                     \
      csinh##s,                                                                                    \
      ccosh##s,                                                                                    \
      ctanh##s,                                                                                    \
      casin##s,                                                                                    \
      cacos##s,                                                                                    \
      catan##s,                                                                                    \
      casinh##s,                                                                                   \
      cacosh##s,                                                                                   \
      catanh##s,                                                                                   \
      cproj##s,                                                                                    \
      conj##s                                                                                      \
    };                                                                                             \
    for (int i = zero; i < 17; i++)                                                                \
      record_parts(i + 1, functions[i](z));                                                        \
    NUMBER(cabs##s(z) + carg##s(z));                                                               \
  }
TRY(float, f)
TRY(double, )

static int is_infinite(double complex z) { return isinf(creal(z)) || isinf(cimag(z)); }

static void run(void) {
  static const double parts[] = {0, -0.0, 0.375, 1, -2.5, 60};
  for (int i = zero; i < 36; i++) {
    tryf(CMPLXF(parts[i / 6], parts[i % 6]));
    try(CMPLX(parts[i / 6], parts[i % 6]));
  }
  double one = 1 + zero;
  double complex z = CMPLX(3 * one, -4), infinite = CMPLX(INFINITY * one, NAN);
  PARTS(cpow(z, CMPLX(0.5, 2)) + cpowf(z, 3) + csqrtl(z));
  PARTS(z * 1e300 / (conj(z) * 1e300));
  PARTS(z * 1e-310 / (conj(z) * 1e-300));
  PARTS((float complex)(z * 1e30) / (float complex)(conj(z) * 1e25));
  PARTS(csqrt(CMPLX(-INFINITY, one)));
  PARTS(cexp(CMPLX(-INFINITY, one)));
  PARTS(cacos(CMPLX(-INFINITY, one)));
  PARTS(catanh(CMPLX(1e200, one)));
  NUMBER(is_infinite(infinite * z) + 2 * is_infinite(infinite / z) + 4 * is_infinite(z / (z - z)));
  NUMBER(z / infinite == 0);
}

// The math functions with integer results or several results, and the long double forms.
#include "program.h"

#include <float.h>
#include <math.h>

#define TRY(T, s)                                                                                  \
  static void try##s(T x, T y) {                                                                   \
    int n = 0;                                                                                     \
    T whole = 0;                                                                                   \
    NUMBER(remquo##s(x, y, &n));                                                                   \
    NUMBER(isfinite(x) && y != 0 && !isnan(y) ? n % 8 : 0);                                        \
    NUMBER(nextafter##s(x, y));                                                                    \
    NUMBER(nexttoward##s(x, y));                                                                   \
    NUMBER(fmin##s(x, y) + 0);                                                                     \
    NUMBER(fmax##s(x, y) + 0);                                                                     \
    NUMBER(copysign##s(x, isnan(y) ? 1 : y));                                                      \
    NUMBER(frexp##s(x, &n));                                                                       \
    NUMBER(isfinite(x) ? n : 0);                                                                   \
    NUMBER((modf##s(x, &whole), whole));                                                           \
    NUMBER(ilogb##s(x));                                                                           \
    NUMBER(fpclassify(x));                                                                         \
    NUMBER(scalbn##s(x, -140) + scalbln##s(x, -(1L << 40)));                                       \
    if (fabs##s(x) < 0x1p62) {                                                                     \
      NUMBER(lrint##s(x) + llrint##s(x));                                                          \
      NUMBER(lround##s(x) + llround##s(x));                                                        \
    }                                                                                              \
  }
TRY(float, f)
TRY(double, )

static void run(void) {
  static const double values[] = {0,       -0.0, 2.5,     -3.5,     0.49999997, 1e-42,
                                  -1e-320, 7e17, FLT_MAX, INFINITY, NAN};
  enum { COUNT = sizeof values / sizeof *values };
  for (int i = zero; i < COUNT * COUNT; i++) {
    tryf(values[i / COUNT], values[i % COUNT]);
    try(values[i / COUNT], values[i % COUNT]);
  }
  long double x = 2.75 + zero, whole = 0;
  NUMBER(modfl(x, &whole) + whole * 2 + fmodl(x, 2) + lroundl(x) + ldexpl(x, 3) + ilogbl(x));
  NUMBER((float)(sinl(x) + powl(x, x) + tgammal(x) + atan2l(x, 1) + fmal(x, x, x)));
  NUMBER(nanf("") + nan(""));
}

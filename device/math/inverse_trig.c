/* The inverse trigonometric functions. */
#include "real.h"

/* `fraction` pi - x */
INLINE real from_pi(real fraction, real x) { return mad(fraction, PI, mad(fraction, PI_LOW, -x)); }

/* asin(a) up to 1/2; above, acos(a) / 2, whose sine is small again. */
INLINE real folded_asin(real a) {
  real square = a > HALF ? mad(a, -HALF, HALF) : a * a, sine = a > HALF ? root(square) : a;
  return mad(square * POLYNOMIAL(ASIN, square), sine, sine);
}

real REAL(asin)(real x) {
  real folded = folded_asin(magnitude(x));
  return with_sign(magnitude(x) > HALF ? from_pi(HALF, 2 * folded) : folded, x);
}

real REAL(acos)(real x) {
  real folded = folded_asin(magnitude(x));
  if (magnitude(x) > HALF)
    return x > 0 ? 2 * folded : from_pi(1, 2 * folded);
  return from_pi(HALF, with_sign(folded, x));
}

/* The angle of a line whose slope is `t`, or if it is steep 1 / `t`, for `t` from 0 to 1. */
INLINE real angle_of(real t, bool steep) {
  real angle = mad(t * t * POLYNOMIAL(ATAN, t * t), t, t);
  return steep ? from_pi(HALF, angle) : angle;
}

real REAL(atan)(real x) {
  real a = magnitude(x);
  return with_sign(angle_of(a > 1 ? 1 / a : a, a > 1), x);
}

real REAL(atan2)(real y, real x) {
  real rise = magnitude(y), run = magnitude(x);
  bool steep = rise > run;
  real t = (steep ? run : rise) / (steep ? rise : run);
  if (rise == run) /* Two zeros or two infinities have no quotient. */
    t = rise == 0 ? 0 : 1;
  real angle = angle_of(t, steep);
  return with_sign(signbit(x) ? from_pi(1, angle) : angle, y);
}

/* The complex type that goes with `real`. */
#pragma once

#include "real.h"

typedef BY_WIDTH(float, double) _Complex complex_real;

INLINE complex_real rectangular(real x, real y) { return __builtin_complex(x, y); }
INLINE real re(complex_real z) { return __real__ z; }
INLINE real im(complex_real z) { return __imag__ z; }
INLINE bool is_infinite(complex_real z) { return isinf(re(z)) || isinf(im(z)); }

INLINE real larger_part(complex_real z) {
  return __builtin_elementwise_maxnum(magnitude(re(z)), magnitude(im(z)));
}

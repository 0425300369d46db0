/* The overloads of min and max. On floats they are fmin and fmax, as in CUDA. */
#include <devk/bits/cuda_min_max.h>

#define PICK(which, R, a, b)                                                                       \
  _Generic((R)0,                                                                                   \
      float: __builtin_f##which##f(a, b),                                                          \
      double: __builtin_f##which(a, b),                                                            \
      default: __builtin_elementwise_##which((R)(a), (R)(b)))
#define DEFINE(name, R, A, B)                                                                      \
  R name(A a, B b) __DEVK_FALLBACK { return PICK(name, R, a, b); }
__DEVK_MIN_MAX(min, DEFINE);
__DEVK_MIN_MAX(max, DEFINE);

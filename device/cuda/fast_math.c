/* What -ffast-math links in place of the float function of the same name. */
#include <devk/cuda.h>

#define DEFINE_FAST(name)                                                                          \
  float __devk_fast_math_##name(float x) { return __##name(x); }
DEFINE_FAST(sinf)
DEFINE_FAST(cosf)
DEFINE_FAST(tanf)
DEFINE_FAST(expf)
DEFINE_FAST(exp10f)
DEFINE_FAST(logf)
DEFINE_FAST(log2f)
DEFINE_FAST(log10f)

// Tries a float function on every float, against the double one, which MPFR's values vouch for.
// SWEEP(name, call) defines a kernel that leaves the worst error in ulp, and an input that gives
// it.
#include <devk/cuda.h>

static float error_in_ulp(float got, double exact) {
  float nearest = exact;
  if (got == nearest && (exact == 0 || isinf(got)))
    return !signbit(got) == !signbit(nearest) ? 0 : INFINITY;
  if (!isfinite(got) || !isfinite(exact))
    return isnan(got) && isnan(exact) ? 0 : INFINITY;
  return ldexp(fabs(got - exact), 23 - max(ilogb(exact), -126));
}

#define SWEEP(name, single, wide)                                                                  \
  __global__ void sweep_##name(unsigned long long *worst) {                                        \
    unsigned long long most = 0;                                                                   \
    for (size_t bits = blockIdx.x * blockDim.x + threadIdx.x; bits >> 32 == 0;                     \
         bits += gridDim.x * blockDim.x) {                                                         \
      float x = __uint_as_float(bits);                                                             \
      most =                                                                                       \
          max(most, (unsigned long long)__float_as_uint(error_in_ulp(single, wide)) << 32 | bits); \
    }                                                                                              \
    atomicMax(worst, most);                                                                        \
  }

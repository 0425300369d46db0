// Strict floating point has nothing to guard on a device, and the rounding is always to nearest.
// expect: 1 15 2 1 3
// flags: -w
#include <float.h>
#include <math.h>
#pragma clang fp exceptions(strict)

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  double x = in[2];
  out[0] = FLT_ROUNDS;
  out[1] = x / 2 * 10 + sin(x);
  out[2] = lrintf(sqrtf(x + 1));
  out[3] = x < 4;
  out[4] = fmod(x * x - 1, 5);
}

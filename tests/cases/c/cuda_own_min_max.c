// A program's own min and max take the place of the overloads with their parameters.
// expect: 101 202 1 5000000000
#include <devk/cuda.h>

static inline int min(int a, int b) { return 100 + (a < b ? a : b); }
float max(const float a, float b);

__global__ void test(unsigned long long *out, const int *in) {
  out[0] = min(in[0], 3);
  out[1] = max((float)in[1], 1.0f);
  out[2] = min(1.5, 3.0 * in[0]);
  out[3] = max(5000000000L, (long)in[0]);
}

float max(float a, float b) { return 200 + fmaxf(a, b); }

// As under nvcc, abs does not go through int, with or without <stdlib.h>.
// expect: 25 5000000000 3 4 7
#include <stdlib.h>

__global__ void test(unsigned long long *out, const int *in) {
  int (*pointer)(int) = abs;
  out[0] = abs(-2.5f * in[0]) * 10;
  out[1] = abs(-5000000000LL * in[0]);
  out[2] = abs((short)-in[2]);
  out[3] = abs(0U - in[3]);
  out[4] = pointer(-in[6]);
}

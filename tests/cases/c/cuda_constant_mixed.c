// Constant memory that is const beside some that is not.
// expect: 3
#include <devk/cuda.h>
__device__ __shared__ int x;
__device__ __constant__ int c[2] = {1, 2};
__constant__ const float k = 1;
extern __constant__ int c[];
__constant__ const int *p = c + 1;
static __constant__ struct {
  char s[4];
  const char *t;
} m = {"abc", "d"};
__global__ void test(unsigned long long *out, const int *in) {
  static __constant__ int z;
  x = *p;
  out[0] = x + k + z + (m.t[0] - m.s[in[1]] - 1);
}

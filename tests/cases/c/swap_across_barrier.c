// expect: 2 1 4 3 6 5 8 7
// launch: block=8
// A value that was read before a barrier must not be read again after it.
#include <devk/cuda.h>

__global__ void test(unsigned long long *out, const int *in) {
  __shared__ int cells[8];
  cells[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  int other = cells[threadIdx.x ^ 1];
  __syncthreads();
  cells[threadIdx.x] = other;
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x];
}

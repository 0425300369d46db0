// expect: 4160 2863311530 130 32
// launch: grid=2 block=64
// Warp operations that the whole block reaches together, in a block of two warps.
#include <devk/cuda.h>
#include <gpuintrin.h>

__global__ void test(unsigned long long *out, const int *in) {
  int own = in[threadIdx.x], sum = own;
  for (int step = 16; step; step /= 2)
    sum += __shfl_xor_sync(~0U, sum, step);
  unsigned evens = __ballot_sync(~0U, own % 2 == 0);
  int next_half = __shfl_sync(~0U, own, 16);
  if (threadIdx.x % 32 == 5)
    atomicAdd(out, sum), atomicAdd(out + 2, next_half - blockIdx.x);
  if (threadIdx.x == 40 && blockIdx.x == 1)
    out[1] = evens, out[3] = __gpu_num_lanes();
}

// expect: 544 1568 613566756 1227133513
// launch: block=64
// targets: spirv
// flags: --arch subgroups
// PoCL makes a row of the block one sub-group, which here holds two warps. Every thread stores,
// since PoCL 7.1 loses a branch that follows conditional barriers.
#include <devk/cuda.h>

__global__ void test(unsigned long long *out, const int *in) {
  int own = in[threadIdx.x], warp = threadIdx.x / 32;
  atomicAdd(&out[warp], __shfl_sync(~0U, own, 16));
  atomicOr(&out[2 + warp], __ballot_sync(~0U, own % 3 == 0));
}

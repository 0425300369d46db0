// expect: 49 2863311530
// launch: block=64
// targets: spirv
// flags: --arch subgroups -O3
// PoCL makes a row of the block one sub-group, which here holds two warps. It gets the
// unoptimized module right only with POCL_WORK_GROUP_METHOD=cbs.
#include <devk/cuda.h>

__global__ void test(unsigned long long *out, const int *in) {
  int own = in[threadIdx.x], read = __shfl_sync(~0U, own, 16);
  unsigned evens = __ballot_sync(~0U, own % 2 == 0);
  if (threadIdx.x == 40)
    out[0] = read, out[1] = evens;
}

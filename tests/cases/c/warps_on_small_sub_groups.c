// expect: 49
// launch: block=16,4
// targets: spirv
// flags: --arch subgroups
// PoCL makes a row of the block one sub-group, which here is too small for a warp.
#include <devk/cuda.h>

__global__ void test(unsigned long long *out, const int *in) {
  int id = threadIdx.y * 16 + threadIdx.x, read = __shfl_sync(~0U, in[id], 16);
  if (id == 40)
    out[0] = read;
}

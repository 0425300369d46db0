// expect: 1431655765 31
// launch: grid=1 block=32
// Only the even lanes take the branch, and they exchange among themselves.
#include <devk/cuda.h>
__global__ void test(unsigned long long *out, const int *in) {
  int v = in[threadIdx.x];
  if (v % 2 == 1) {
    unsigned active = __activemask();
    __syncwarp(active);
    int last = __shfl_sync(active, v, 30);
    if (v == 1) {
      out[0] = active;
      out[1] = last;
    }
  }
}

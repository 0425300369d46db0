// expect: 302 302 302 302
// launch: block=4
// Each thread has its own array, although all of them store the same values in it.
#include <devk/cuda.h>

__global__ void test(unsigned long long *out, const int *in) {
  int own[8] = {}, *volatile cells = own, count = in[2];
  for (int i = 0; i < count; i++) {
    __syncthreads();
    cells[i] += i + 1;
    __syncthreads();
    cells[count]++;
  }
  out[threadIdx.x] = cells[count] * 100 + cells[1];
}

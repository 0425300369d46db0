// expect: 34 0 34 0
// launch: grid=1 block=4
// Each thread has its own errno.
#include <devk/cuda.h>
#include <errno.h>
#include <stdlib.h>
__global__ void test(unsigned long long *out, const int *in) {
  errno = 0;
  __syncthreads();
  strtol(in[threadIdx.x] % 2 ? "99999999999999999999" : "1", NULL, 10);
  __syncthreads();
  out[threadIdx.x] = errno;
}

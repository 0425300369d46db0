// Each thread's locals, and shared variables, keep an alignment beyond that of any vector.
// launch: block=4
// expect: 1 2 3 4
#include <devk/cuda.h>

[[gnu::noinline]] unsigned long long low_bits(void *volatile p) {
  return (unsigned long long)p & 1023;
}

__global__ void test(unsigned long long *out, const int *in) {
  alignas(1024) __shared__ int first[4], second[4];
  alignas(1024) int own[3] = {in[threadIdx.x]};
  first[threadIdx.x] = second[threadIdx.x] = low_bits(own);
  __syncthreads();
  out[threadIdx.x] = own[0] + low_bits(own) + low_bits(first) + low_bits(second) + first[0];
}

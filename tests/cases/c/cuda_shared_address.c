// Inline PTX takes an address within shared memory.
// targets: nvptx
// expect: 6 6 1 0
#include <devk/cuda.h>

__global__ void test(unsigned long long *out, const int *in) {
  __shared__ int tile[8];
  tile[in[2]] = in[5];
  __syncthreads();
  unsigned address = __cvta_generic_to_shared(tile + 3), value;
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(value) : "r"(address) : "memory");
  out[0] = value;
  out[1] = *(int *)__cvta_shared_to_generic(address);
  out[2] = __isGlobal(in);
  out[3] = __isGlobal(tile);
}

// The headers, macros and qualifiers that CUDA sources use by habit.
// launch: block=32 shared=256
// expect: 528 3 1 7 5
#include <cuda.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <math_constants.h>
#include <stdint.h>
#ifdef __CUDACC__
#define HD __host__ __device__
#else
#error no cudacc
#endif
extern __shared__ __align__(16) unsigned char raw[];
__device__ int managed = 7;
static __device__ __inline__ __forceinline__ int one(void) { return 1; }
HD inline int five(void) { return 5; }
__global__ void __launch_bounds__(32, 1, 1) other(const __grid_constant__ float4 v) {}
__global__ void test(unsigned long long *out, const int *in) {
  volatile int *s = (volatile int *)raw;
  s[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
#pragma unroll 4
  for (int i = 0; i < 32 && !threadIdx.x; i++)
    out[0] += s[i];
  out[1] = CUDART_PI_F;
  out[2] = one();
  out[3] = managed;
  out[4] = five();
}

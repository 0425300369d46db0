// Sums an array: each thread strides over it, warps combine by shuffles, blocks by one atomic each.
// Launch with a block size that is a multiple of 32, and *sum zero.
#include <devk/cuda.h>

__device__ __forceinline__ float warp_sum(float value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

__global__ void reduce(int n, const float *values, float *sum) {
  __shared__ float warp_sums[32];
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;

  float total = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    total += values[i];
  total = warp_sum(total);
  if (lane == 0)
    warp_sums[warp] = total;
  __syncthreads();

  total = warp_sum(lane < blockDim.x / warpSize ? warp_sums[lane] : 0);
  if (threadIdx.x == 0)
    atomicAdd(sum, total);
}

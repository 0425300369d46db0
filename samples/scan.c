// The inclusive prefix sums of an array, by one block that carries its total from chunk to chunk.
// Launch one block whose size is a multiple of 32.
#include <devk/cuda.h>

__device__ __forceinline__ int warp_scan(int value) {
  for (int offset = 1; offset < warpSize; offset *= 2) {
    int before = __shfl_up_sync(0xffffffff, value, offset);
    if (threadIdx.x % warpSize >= offset)
      value += before;
  }
  return value;
}

__global__ void scan(int n, const int *values, int *sums) {
  __shared__ int warp_totals[32];
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, carry = 0;

  for (int start = 0; start < n; start += blockDim.x) {
    int i = start + threadIdx.x, sum = warp_scan(i < n ? values[i] : 0);
    if (lane == warpSize - 1)
      warp_totals[warp] = sum;
    __syncthreads();
    int total = lane < blockDim.x / warpSize ? warp_totals[lane] : 0, through = warp_scan(total);
    __syncthreads();

    sum += carry + __shfl_sync(0xffffffff, through - total, warp);
    carry += __shfl_sync(0xffffffff, through, warpSize - 1);
    if (i < n)
      sums[i] = sum;
  }
}

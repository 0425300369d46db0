// The reduction that OpenCL C programs usually have, with no warp operation.
#include <devk/cuda.h>

__global__ void reduce_tree(int n, const float *values, float *sum) {
  __shared__ float sums[256];
  int t = threadIdx.x;

  float total = 0;
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x)
    total += values[i];
  sums[t] = total;
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step /= 2) {
    if (t < step)
      sums[t] += sums[t + step];
    __syncthreads();
  }
  if (t == 0)
    atomicAdd(sum, sums[0]);
}

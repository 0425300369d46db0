// Counts the values of bytes, first in shared memory. Launch any grid, with 256 zeroed bins.
#include <devk/cuda.h>

enum { BINS = 256 };

__global__ void histogram(int n, const unsigned char *bytes, unsigned *bins) {
  __shared__ unsigned counts[BINS];
  for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
    counts[bin] = 0;
  __syncthreads();

  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&counts[bytes[i]], 1);
  __syncthreads();

  for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
    if (counts[bin])
      atomicAdd(&bins[bin], counts[bin]);
}

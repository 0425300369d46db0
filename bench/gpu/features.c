// Kernels for the parts of the runtime that only a GPU's driver can try.
#include <assert.h>
#include <devk/cuda.h>

int counter = 40;

__global__ void count(int step) { counter += step; }

__global__ void reverse(int *values, int n) {
  extern __shared__ int held[];
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    held[i] = values[i];
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = held[n - 1 - i];
}

__global__ void greet(int number) { printf("%s %d %.1f\n", "hello", number, number / 2.0); }

__global__ void insist(int number) { assert(number == 1); }

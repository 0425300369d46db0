// The softmax of each row of a matrix. Launch one block of 32 threads per row.
#include <devk/cuda.h>

__global__ void softmax(int columns, const float *logits, float *probabilities) {
  const float *in = logits + (size_t)blockIdx.x * columns;
  float *out = probabilities + (size_t)blockIdx.x * columns;

  // Subtracting the largest logit keeps every exponential in range.
  float largest = -INFINITY;
  for (int i = threadIdx.x; i < columns; i += warpSize)
    largest = fmaxf(largest, in[i]);
  for (int step = warpSize / 2; step > 0; step /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(0xffffffff, largest, step));

  float sum = 0;
  for (int i = threadIdx.x; i < columns; i += warpSize)
    sum += out[i] = expf(in[i] - largest);
  for (int step = warpSize / 2; step > 0; step /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, step);

  for (int i = threadIdx.x; i < columns; i += warpSize)
    out[i] /= sum;
}

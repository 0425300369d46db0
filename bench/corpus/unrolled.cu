// One large kernel: a matrix product with an 8 by 8 tile in each thread's registers.

// launch: 1 8,8 | f2048 f2048 f4096 64 32
extern "C" __global__ void tile_product(const float *__restrict__ a, const float *__restrict__ b,
                                        float *__restrict__ c, int n, int depth) {
  __shared__ float left[32][64], right[32][64];
  float sum[8][8] = {{0}};
  int t = threadIdx.y * 8 + threadIdx.x;
  for (int start = 0; start < depth; start += 32) {
#pragma unroll
    for (int k = 0; k < 32; k++) {
      left[k][t] = a[(blockIdx.y * 64 + t) * depth + start + k];
      right[k][t] = b[(start + k) * n + blockIdx.x * 64 + t];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 32; k++)
#pragma unroll
      for (int i = 0; i < 8; i++)
#pragma unroll
        for (int j = 0; j < 8; j++)
          sum[i][j] += left[k][threadIdx.y * 8 + i] * right[k][threadIdx.x * 8 + j];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 8; i++)
#pragma unroll
    for (int j = 0; j < 8; j++)
      c[(blockIdx.y * 64 + threadIdx.y * 8 + i) * n + blockIdx.x * 64 + threadIdx.x * 8 + j] =
          sum[i][j];
}

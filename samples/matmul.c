// c = a b for row-major matrices of m x k and k x n, through tiles in shared memory.
// Launch 16 x 16 blocks that cover c, with x along its columns.
#include <devk/cuda.h>

enum { TILE = 16 };

__global__ void __launch_bounds__(TILE *TILE)
    matmul(int m, int n, int k, const float *a, const float *b, float *c) {
  __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;

  float sum = 0;
  for (int start = 0; start < k; start += TILE) {
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++)
      sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  if (row < m && column < n)
    c[row * n + column] = sum;
}

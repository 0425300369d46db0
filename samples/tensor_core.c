// c = a b on tensor cores, through inline PTX: a is m x k and row-major, b is k x n and
// column-major, both of halves. m and k are multiples of 16, n of 8. Compile with --arch sm_80 or
// later, and launch n / 8 by m / 16 blocks of 32 threads.
#include <devk/cuda.h>

// Two neighbouring halves, as the one register that mma wants them in.
__device__ __forceinline__ unsigned pair_at(const __half *first) {
  return (unsigned)__half_as_ushort(first[1]) << 16 | __half_as_ushort(first[0]);
}

__global__ void tensor_core(int n, int k, const __half *a, const __half *b, float *c) {
  // Each lane holds two neighbouring elements of a few rows or columns of each tile.
  int group = threadIdx.x / 4, offset = threadIdx.x % 4 * 2, row = blockIdx.y * 16 + group;
  const __half *upper = a + row * k + offset, *lower = upper + 8 * k;
  const __half *column = b + (blockIdx.x * 8 + group) * k + offset;

  float sum[4] = {0};
  for (int i = 0; i < k; i += 16)
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                 : "r"(pair_at(upper + i)), "r"(pair_at(lower + i)), "r"(pair_at(upper + i + 8)),
                   "r"(pair_at(lower + i + 8)), "r"(pair_at(column + i)),
                   "r"(pair_at(column + i + 8)));

  for (int i = 0; i < 4; i++)
    c[(row + i / 2 * 8) * n + blockIdx.x * 8 + offset + i % 2] = sum[i];
}

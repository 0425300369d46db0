// Four kernels with shared memory, barriers, structs and a hash, which stock Clang can compile too.
#include <gpuintrin.h>

enum { TILE = 16, BLOCK = TILE * TILE };
[[clang::loader_uninitialized]] static float __gpu_local left[BLOCK], right[BLOCK];

__gpu_kernel void tiled_product(const float *a, const float *b, float *c, int n) {
  int x = __gpu_thread_id_x(), y = __gpu_thread_id_y();
  int column = __gpu_block_id_x() * TILE + x, row = __gpu_block_id_y() * TILE + y;
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    left[y * TILE + x] = a[row * n + start + x];
    right[y * TILE + x] = b[(start + y) * n + column];
    __gpu_sync_threads();
    for (int k = 0; k < TILE; k++)
      sum += left[y * TILE + k] * right[k * TILE + x];
    __gpu_sync_threads();
  }
  c[row * n + column] = sum;
}

__gpu_kernel void tree_sum(const float *in, float *sums) {
  unsigned self = __gpu_thread_id_x();
  left[self] = in[__gpu_block_id_x() * BLOCK + self];
  for (unsigned half = BLOCK / 2; half; half /= 2) {
    __gpu_sync_threads();
    if (self < half)
      left[self] += left[self + half];
  }
  if (!self)
    sums[__gpu_block_id_x()] = left[0];
}

typedef struct {
  float position[3], velocity[3];
} particle;

__gpu_kernel void bounce(particle *all, float step, float wall) {
  particle *own = &all[__gpu_block_id_x() * BLOCK + __gpu_thread_id_x()];
  for (int axis = 0; axis < 3; axis++) {
    own->position[axis] += step * own->velocity[axis];
    if (own->position[axis] < 0 || own->position[axis] > wall)
      own->velocity[axis] = -own->velocity[axis];
  }
}

__gpu_kernel void hash_rows(const uint8_t *rows, uint64_t *hashes, int length) {
  int row = __gpu_block_id_x() * BLOCK + __gpu_thread_id_x();
  uint64_t hash = 0xcbf29ce484222325;
  for (int i = 0; i < length; i++)
    hash = (hash ^ rows[row * length + i]) * 0x100000001b3;
  hashes[row] = hash ^ hash >> 32;
}

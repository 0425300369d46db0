// Six kernels that stock Clang can compile for every target: no math library and no shuffles.
#include <gpuintrin.h>

static int thread(void) { return __gpu_block_id_x() * __gpu_num_threads_x() + __gpu_thread_id_x(); }
static int clamp(int v, int limit) { return v < 0 ? 0 : v < limit ? v : limit - 1; }

__gpu_kernel void saxpy(int n, float a, const float *x, float *y) {
  if (thread() < n)
    y[thread()] += a * x[thread()];
}

__gpu_kernel void product(const float *a, const float *b, float *c, int n) {
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[thread() / n * n + k] * b[k * n + thread() % n];
  c[thread()] = sum;
}

__gpu_kernel void box_blur(const float *in, float *out, int width, int height) {
  int x = thread() % width, y = thread() / width;
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += in[clamp(y + dy, height) * width + clamp(x + dx, width)];
  out[thread()] = sum / 9;
}

__gpu_kernel void histogram(const unsigned char *in, unsigned *bins, int n, int stride) {
  for (int i = thread(); i < n; i += stride)
    __atomic_fetch_add(&bins[in[i]], 1, __ATOMIC_RELAXED);
}

__gpu_kernel void collatz(const unsigned *start, unsigned *steps) {
  unsigned count = 0;
  for (unsigned long v = start[thread()]; v > 1; count++)
    v = v & 1 ? 3 * v + 1 : v / 2;
  steps[thread()] = count;
}

__gpu_kernel void insertion_sort(int *rows, int length) {
  int *row = rows + thread() * length;
  for (int i = 1; i < length; i++) {
    int v = row[i], j = i;
    for (; j > 0 && row[j - 1] > v; j--)
      row[j] = row[j - 1];
    row[j] = v;
  }
}

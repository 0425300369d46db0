// y = a * x + y, one element per thread.
#include <gpuintrin.h>

[[clang::device_kernel]] void saxpy(int n, float a, const float *x, float *y) {
  int i = __gpu_block_id_x() * __gpu_num_threads_x() + __gpu_thread_id_x();
  if (i < n)
    y[i] = a * x[i] + y[i];
}

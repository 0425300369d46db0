// expect: 1056 64
// launch: block=64
// A thread that exits inside a helper takes no other with it, not even of its own warp.
#include <gpuintrin.h>

[[gnu::noinline]] static void leave_if_odd(int v) {
  if (v & 1)
    __gpu_exit();
}

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  __atomic_fetch_add(out + 1, 1, __ATOMIC_RELAXED);
  leave_if_odd(in[__gpu_thread_id_x()]);
  __atomic_fetch_add(out, in[__gpu_thread_id_x()], __ATOMIC_RELAXED);
}

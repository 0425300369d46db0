// Clang calls the library unless it can tell that the answer is yes.
// expect: 1 1
#include <stdatomic.h>
struct big {
  long a[4];
};
_Atomic struct big g;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = !atomic_is_lock_free(&g);
  out[1] = __atomic_is_lock_free(in[3], out);
}

// expect: 1 2 4 5 6 7 8
// Structs with leading gaps, tail padding or no padding, and other odd types, keep their places.
#include <stdarg.h>
struct head {
  char c;
  long long v;
};
struct tail {
  long long v;
  char c;
};
struct __attribute__((packed)) tight {
  char c;
  int v;
};
[[gnu::noinline]] static struct tail make(int v) { return (struct tail){v, v + 1}; }
[[gnu::noinline]] static void take(unsigned long long *out, ...) {
  va_list list;
  va_start(list, out);
  out[0] = va_arg(list, int);
  out[1] = va_arg(list, struct head).c;
  out[2] = va_arg(list, struct tail).c;
  out[3] = va_arg(list, int);
  out[4] = va_arg(list, struct tight).v;
  out[5] = __imag__ va_arg(list, _Complex float);
  out[6] = va_arg(list, int);
  va_end(list);
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  struct head h = {in[1], 9};
  _Complex float z = __builtin_complex(1.0f, (float)in[6]);
  take(out, in[0], h, make(in[2]), in[4], (struct tight){1, in[5]}, z, in[7]);
}

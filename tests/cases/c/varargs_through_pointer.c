// expect: 1099511627915 18446744073709551615
// A variadic function called through a pointer hands its va_list on; wide and empty arguments too.
#include <stdarg.h>
struct nothing {};
struct wide {
  alignas(16) char c;
  double d;
};
[[gnu::noinline]] static long long take(va_list list) {
  long long sum = va_arg(list, int);
  va_arg(list, struct nothing);
  sum += va_arg(list, struct wide).d;
  sum += va_arg(list, int);
  return sum + va_arg(list, long long);
}
long long gather(int first, ...) {
  va_list list;
  va_start(list, first);
  long long sum = first ? take(list) : -1;
  va_end(list);
  return sum;
}
long long (*volatile hook)(int, ...) = gather;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = hook(1, in[1], (struct nothing){}, (struct wide){1, 40.0}, 'a', 1LL << 40);
  out[1] = hook(0);
}

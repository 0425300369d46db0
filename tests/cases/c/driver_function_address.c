// Pointers to functions of the library and of the driver.
// may-refuse: amdgpu spirv
// expect: 5 3 9 9 8103
#include <math.h>
#include <stdlib.h>
#include <string.h>
void *(*volatile cp)(void *, const void *, size_t) = memcpy;
double (*volatile fs[])(double) = {sqrt, fabs, floor, exp};
void *(*volatile al)(size_t) = malloc;
void (*volatile fr)(void *) = free;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  int *p = al(8);
  cp(p, in + 3, 8);
  out[0] = p[1];
  fr(p);
  for (int i = 0; i < 4; i++)
    out[1 + i] = fs[i](in[8]);
}

// expect: 909 7389 1414 2000 693 995
// Math functions have addresses, and <tgmath.h> picks among them.
#include <tgmath.h>
static float (*const table[])(float) = {sinf, expf, sqrtf, floorf, logf};
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  for (int i = 0; i < 5; i++)
    out[i] = table[in[i] - 1](in[1]) * 1000;
  out[5] = erf((long double)in[1]) * 1000;
}

// expect: 31 21 12
// Three structs of one shape, which linking merges in the library but not here.
#include <inttypes.h>
#include <stdlib.h>
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  ldiv_t a = ldiv(in[6], 2);
  lldiv_t b = lldiv(in[6], 3);
  imaxdiv_t c = imaxdiv(in[6], 5);
  out[0] = a.quot * 10 + a.rem;
  out[1] = b.quot * 10 + b.rem;
  out[2] = c.quot * 10 + c.rem;
}

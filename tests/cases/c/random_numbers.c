// A seed repeats its sequence, another does not, and the values spread over the range.
// expect: 1 1 1
#include <stdlib.h>

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  int first = rand();
  srand(in[0]);
  out[0] = rand() == first;
  srand(in[1]);
  out[1] = rand() != first;
  int high = 0, odd = 0;
  for (int i = 0; i < 400; i++) {
    int value = rand();
    high += value > RAND_MAX / 2;
    odd += value % 2;
  }
  out[2] = abs(high - 200) < 40 && abs(odd - 200) < 40;
}

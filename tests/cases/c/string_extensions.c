// Additions of POSIX and GNU to <string.h>.
// expect: 1 1 0 1 1 1
#define _GNU_SOURCE
#include <math.h>
#include <stdlib.h>
#include <string.h>
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  char b[] = "a,b;c";
  out[0] = !memmem("ab", in[1], "abc", 3);
  out[1] = (char *)memmem("hello", in[4], "ll", 2) != 0;
  out[2] = strlen(strchrnul("abc", in[0]));
  char *s = b;
  out[3] = !!strsep(&s, "a");
  out[5] = *s == ',';
  out[4] = stpncpy(b, "q", in[2]) - b;
}

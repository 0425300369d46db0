// With realloc or an alignment, every heap function must agree on how a block is laid out.
// expect: 2080 3 0 0 98 22 1
// may-refuse: amdgpu spirv
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  void (*volatile release)(void *) = free;
  int *grown = NULL;
  for (int i = 0; i < in[63]; i++) {
    grown = i & (i - 1) ? grown : realloc(grown, (2 * i + 1) * sizeof *grown);
    grown[i] = in[i];
  }
  for (int i = 0; i < 64; i++)
    out[0] += grown[i];
  out[6] = !realloc(grown, SIZE_MAX - in[3]);
  grown = realloc(grown, 3 * sizeof *grown);
  out[1] = grown[2];
  char *aligned = aligned_alloc(256 * in[0], 256), *zeros = realloc(calloc(4, 4), 20);
  char *text = realloc(strdup("abc"), 2);
  out[2] = (uintptr_t)*(char *volatile *)&aligned % 256;
  out[3] = zeros[15];
  out[4] = text[1];
  out[5] = posix_memalign((void **)&text, in[2], 1);
  release(grown), free(aligned), free(zeros), free(text), free(NULL);
}

// expect: 6 255 7
// Vector types have CUDA's sizes and alignments, and make_ converts its arguments.
#include <assert.h>
#include <devk/cuda.h>
#define LAYOUT(T, size, align) static_assert(sizeof(T) == size && __alignof__(T) == align, #T)
#define FAMILY(name, size, align4)                                                                 \
  LAYOUT(name##1, size, size);                                                                     \
  LAYOUT(name##2, 2 * size, 2 * size);                                                             \
  LAYOUT(name##3, 3 * size, size);                                                                 \
  LAYOUT(name##4, 4 * size, align4)
FAMILY(char, 1, 4);
FAMILY(uchar, 1, 4);
FAMILY(short, 2, 8);
FAMILY(ushort, 2, 8);
FAMILY(int, 4, 16);
FAMILY(uint, 4, 16);
FAMILY(long, 8, 16);
FAMILY(ulong, 8, 16);
FAMILY(longlong, 8, 16);
FAMILY(ulonglong, 8, 16);
FAMILY(float, 4, 16);
FAMILY(double, 8, 16);
typedef struct __align__(32) {
  char c;
} wide;
LAYOUT(wide, 32, 32);
__global__ void test(unsigned long long *out, const int *in) {
  int3 v = make_int3(in[0] * 1.5f, in[1], in[2]);
  dim3 size = blockDim;
  out[0] = v.x + v.y + v.z;
  out[1] = make_uchar4(0, 0, 0, -in[0]).w;
  out[2] = __ldg((const int2 *)in + 2).y + size.z;
}

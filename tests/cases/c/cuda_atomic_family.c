// expect: 1
// launch: grid=1 block=32
// Each atomic under contention, on each type that CUDA gives it. out[1] is a line that failed.
#include <devk/cuda.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
__device__ int difference, least, swapped, by_cas;
__device__ unsigned up, down, kept = ~0U, toggled, largest;
__device__ unsigned long long gathered;
__device__ long long wide_least;
__device__ unsigned short narrow[2];
__device__ double sum;
__device__ float last = -1, displaced;
__global__ void test(unsigned long long *out, const int *in) {
  int v = in[threadIdx.x], old = 0, assumed;
  atomicSub(&difference, v);
  atomicMin(&least, 9 - v);
  atomicMax_block(&largest, 9U - v);
  atomicMin(&wide_least, -v * 0x100000000LL);
  atomicInc(&up, 4);
  atomicDec(&down, 4);
  atomicAnd(&kept, ~(1U << v / 2));
  atomicOr_system(&gathered, 1ULL << (v + 30));
  atomicXor(&toggled, v);
  atomicAdd(&sum, v * 0.25);
  atomicAdd(&displaced, atomicExch(&last, (float)v));
  atomicExch(&swapped, 7);
  atomicCAS(&narrow[1], (unsigned short)0, (unsigned short)9);
  do {
    assumed = old;
    old = atomicCAS(&by_cas, assumed, assumed + v);
  } while (old != assumed);
  __syncthreads();
  if (v != 1)
    return;
  CHECK(difference == -528 && least == -23 && largest == ~0U && wide_least == -32 * 0x100000000LL);
  CHECK(up == 2 && down == 3 && kept == ~0x1ffffU && gathered == 0xffffffffULL << 31);
  CHECK(toggled == 32 && sum == 132 && displaced + last == 527 && swapped == 7 && by_cas == 528);
  CHECK(narrow[0] == 0 && narrow[1] == 9);
  int cells[1] = {0}, *cursor = &swapped;
  CHECK(atomicExch(cursor++, cells[0]++) == 7 && cursor == &swapped + 1 && cells[0] == 1);
  out[0] = 1;
}

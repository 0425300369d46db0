// expect: 40
// launch: grid=1 block=40
// Votes, matches, reductions and counting barriers, with a short last warp. out[1] is a failed
// line.
#include <devk/cuda.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
__global__ void test(unsigned long long *out, const int *in) {
  int id = threadIdx.x, v = in[id];
  unsigned lanes = id < 32 ? 0xffffffff : 0xff;
  CHECK(__syncthreads_count(v % 3) == 27);
  CHECK(__syncthreads_and(v));
  CHECK(!__syncthreads_and(v != 40));
  CHECK(__syncthreads_or(v == 40));
  CHECK(!__syncthreads_or(v == 41));
  CHECK(__ballot_sync(lanes, v & 2) == (0x66666666 & lanes));
  CHECK(!__all_sync(lanes, v < 35) == (id >= 32));
  CHECK(!__any_sync(lanes, v > 35) == (id < 32));
  CHECK(!__uni_sync(lanes, v > 35) == (id >= 32));
  CHECK(__match_any_sync(lanes, (long long)(id % 4) << 40) == (0x11111111U << id % 4 & lanes));
  int same = 0;
  CHECK(__match_all_sync(lanes, v > 35 ? 1.0f : 2.0f, &same) == (id < 32 ? lanes : 0));
  CHECK(!same == (id >= 32));
  CHECK(__reduce_add_sync(lanes, -v) == (id < 32 ? -528 : -292));
  CHECK(__reduce_min_sync(lanes, 35 - v) == (id < 32 ? 3 : -5));
  CHECK(__reduce_max_sync(lanes, 35U - v) == (id < 32 ? 34 : -1U));
  CHECK(__reduce_or_sync(lanes, 1U << id % 32) == lanes);
  CHECK(__reduce_and_sync(lanes, ~(1U << id % 32)) == ~lanes);
  CHECK(__reduce_xor_sync(lanes, (unsigned)v) == (id < 32 ? 32 : 8));
  __threadfence_block();
  __threadfence();
  __threadfence_system();
  atomicAdd(out, 1);
}

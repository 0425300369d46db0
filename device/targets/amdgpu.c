/* The thin layer for AMD GPUs. A warp is a whole wave of 32 lanes, or one half of a wave of 64.
 * There is no printf and no heap: both need a host thread that only ROCm has. */
#include "target.h"

#include <assert.h>
#include <errno.h>
#include <time.h>

#define ALONG(name, axis)                                                                          \
  ((axis) == 0   ? __builtin_amdgcn_##name##_x()                                                   \
   : (axis) == 1 ? __builtin_amdgcn_##name##_y()                                                   \
                 : __builtin_amdgcn_##name##_z())

unsigned __devk_thread_id(int axis) { return ALONG(workitem_id, axis); }
unsigned __devk_block_id(int axis) { return ALONG(workgroup_id, axis); }
unsigned __devk_block_size(int axis) { return ALONG(workgroup_size, axis); }

/* The hidden kernel arguments begin with the three block counts. */
unsigned __devk_grid_size(int axis) {
  return ((const unsigned [[clang::address_space(4)]] *)__builtin_amdgcn_implicitarg_ptr())[axis];
}

void __syncthreads(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

/* Every thread clears the count, because any of them may have exited. */
int __devk_block_count(int predicate) {
  [[clang::loader_uninitialized]] static int [[clang::address_space(3)]] count;
  __scoped_atomic_store_n(&count, 0, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __syncthreads();
  if (predicate)
    __scoped_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __syncthreads();
  int result = count;
  __syncthreads();
  return result;
}

void __devk_fence_block(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
void __devk_fence_device(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
void __devk_fence_system(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

static unsigned wave_lane(void) {
  unsigned low = __builtin_amdgcn_mbcnt_lo(~0U, 0);
  return __builtin_amdgcn_wavefrontsize() == WARP_SIZE ? low : __builtin_amdgcn_mbcnt_hi(~0U, low);
}

/* The wave's lane at which this thread's warp starts. */
static unsigned warp_start(void) { return wave_lane() & WARP_SIZE; }

unsigned __devk_lane_id(void) { return wave_lane() % WARP_SIZE; }

unsigned __devk_ballot(unsigned mask, int predicate) {
  return mask & (unsigned)(__builtin_amdgcn_ballot_w64(predicate) >> warp_start());
}

unsigned __devk_active_mask(void) { return __devk_ballot(~0U, 1); }

/* A wave runs in step, so only the compiler has to be held back. */
void __devk_sync_warp([[maybe_unused]] unsigned mask) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

unsigned __devk_read_lane([[maybe_unused]] unsigned mask, unsigned value, unsigned lane) {
  return __builtin_amdgcn_ds_bpermute((warp_start() | lane) * sizeof value, value);
}

typedef const void [[clang::address_space(0)]] * flat;
bool __devk_is_shared(const void *address) { return __builtin_amdgcn_is_shared((flat)address); }
bool __devk_is_private(const void *address) { return __builtin_amdgcn_is_private((flat)address); }

/* The hardware can end only a whole wave. */
[[noreturn]] void __devk_exit(void) { __devk_end_thread(); }

float __devk_rough_exp2(float x) { return __builtin_amdgcn_exp2f(x); }
float __devk_rough_reciprocal(float x) { return __builtin_amdgcn_rcpf(x); }

clock_t clock(void) { return __builtin_readcyclecounter(); }

int *__devk_errno(void) {
  [[clang::loader_uninitialized]] static int [[clang::address_space(3)]] of_thread[1024];
  return (int *)&of_thread[__devk_flat_thread_id()];
}

void __assert_fail(const char *, const char *, unsigned, const char *) { __builtin_trap(); }

/* The thin layer for NVIDIA GPUs. The driver supplies vprintf, malloc, free and __assertfail. */
#include "target.h"

#define REAL_BITS 32
#include "../math/real.h"

#include <assert.h>
#include <errno.h>
#include <time.h>

#define SPECIAL_REGISTER(name, axis)                                                               \
  ((axis) == 0   ? __nvvm_read_ptx_sreg_##name##_x()                                               \
   : (axis) == 1 ? __nvvm_read_ptx_sreg_##name##_y()                                               \
                 : __nvvm_read_ptx_sreg_##name##_z())

unsigned __devk_thread_id(int axis) { return SPECIAL_REGISTER(tid, axis); }
unsigned __devk_block_id(int axis) { return SPECIAL_REGISTER(ctaid, axis); }
unsigned __devk_block_size(int axis) { return SPECIAL_REGISTER(ntid, axis); }
unsigned __devk_grid_size(int axis) { return SPECIAL_REGISTER(nctaid, axis); }
unsigned __devk_lane_id(void) { return __nvvm_read_ptx_sreg_laneid(); }

int __devk_block_count(int predicate) { return __nvvm_bar0_popc(predicate); }
int __devk_block_all(int predicate) { return __nvvm_bar0_and(predicate); }
int __devk_block_any(int predicate) { return __nvvm_bar0_or(predicate); }

void __devk_fence_block(void) { __nvvm_membar_cta(); }
void __devk_fence_device(void) { __nvvm_membar_gl(); }
void __devk_fence_system(void) { __nvvm_membar_sys(); }
void __devk_sleep(unsigned nanoseconds) { __nvvm_nanosleep(nanoseconds); }

unsigned __devk_active_mask(void) { return __nvvm_activemask(); }
void __devk_sync_warp(unsigned mask) { __nvvm_bar_warp_sync(mask); }
unsigned __devk_ballot(unsigned mask, int predicate) {
  return __nvvm_vote_ballot_sync(mask, predicate);
}
int __devk_warp_all(unsigned mask, int predicate) { return __nvvm_vote_all_sync(mask, predicate); }
int __devk_warp_any(unsigned mask, int predicate) { return __nvvm_vote_any_sync(mask, predicate); }

unsigned __devk_match_any(unsigned mask, unsigned long long value) {
  return __nvvm_match_any_sync_i64(mask, value);
}

unsigned __devk_read_lane(unsigned mask, unsigned value, unsigned lane) {
  return __devk_shuffle_word(SHUFFLE_INDEX, mask, value, lane, WARP_SIZE);
}

unsigned __devk_shuffle_word(shuffle_mode mode, unsigned mask, unsigned value, unsigned operand,
                             int width) {
  /* shfl takes the bits that select a segment above the lane at which it clamps. */
  int segment = (WARP_SIZE - width) << 8, last = WARP_SIZE - 1;
  switch (mode) {
  case SHUFFLE_INDEX:
    return __nvvm_shfl_sync_idx_i32(mask, value, operand, segment | last);
  case SHUFFLE_UP:
    return __nvvm_shfl_sync_up_i32(mask, value, operand, segment);
  case SHUFFLE_DOWN:
    return __nvvm_shfl_sync_down_i32(mask, value, operand, segment | last);
  default:
    return __nvvm_shfl_sync_bfly_i32(mask, value, operand, segment | last);
  }
}

/* split_library restores the scope, which Clang drops on this target. */
float __devk_atomic_add_float(void *cell, float addend) {
  return __scoped_atomic_fetch_add((float *)cell, addend, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

unsigned __devk_byte_perm(unsigned x, unsigned y, unsigned selector) {
  return __nvvm_prmt(x, y, selector & 0x7777);
}

int __devk_float_to_int(float x) { return __nvvm_f2i_rz(x); }
unsigned __devk_float_to_uint(float x) { return __nvvm_f2ui_rz(x); }

float __devk_saturate(float x) { return __nvvm_saturate_f(x); }
float __devk_fast_exp2(float x) { return __nvvm_ex2_approx_f(x); }
float __devk_fast_log2(float x) { return __nvvm_lg2_approx_f(x); }
float __devk_fast_sin(float x) { return __nvvm_sin_approx_f(x); }
float __devk_fast_cos(float x) { return __nvvm_cos_approx_f(x); }
float __devk_fast_divide(float a, float b) { return __nvvm_div_approx_f(a, b); }

float __devk_rough_exp2(float x) { return __nvvm_ex2_approx_ftz_f(x); }
float __devk_rough_reciprocal(float x) { return __nvvm_rcp_approx_ftz_f(x); }
float exp2f(float x) { return __nvvm_ex2_approx_f(x); }
float rsqrtf(float x) { return __nvvm_rsqrt_approx_f(x); }

/* 2^n ex2(x log2(e) - n), where n is the floor of that product, kept among the normal exponents.
 * Beyond them ex2 takes the rest, and so overflow and underflow need no test. */
float expf(float x) {
  constexpr float SPAN = MAX_EXPONENT - MIN_EXPONENT, SHIFTER = 1 << FRACTION_BITS;
  float position = __nvvm_saturate_f(mad(x, LOG2_E / SPAN, -MIN_EXPONENT / SPAN));
  float biased = __nvvm_fma_rm_f(position, SPAN, SHIFTER + 1);
  float rest = mad(x, LOG2_E_LOW, mad(x, LOG2_E, SHIFTER + MAX_EXPONENT - biased));
  return __devk_rough_exp2(rest) * from_bits(bits_of(biased) << FRACTION_BITS);
}

clock_t clock(void) { return __nvvm_read_ptx_sreg_clock64(); }

int *__devk_errno(void) {
  [[clang::loader_uninitialized]] static int [[clang::address_space(3)]] of_thread[1024];
  return (int *)&of_thread[__devk_flat_thread_id()];
}

void __assertfail(const char *expression, const char *file, unsigned line, const char *function,
                  size_t character_size);

void __assert_fail(const char *expression, const char *file, unsigned line, const char *function) {
  __assertfail(expression, file, line, function, sizeof(char));
  __builtin_trap();
}

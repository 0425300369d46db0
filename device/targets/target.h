/* The thin layer between the portable library and one target, which targets/NAME.c implements.
 *
 * A target's file may also define any other function of the library, and its version wins. Whatever
 * it leaves undefined is refused, with a source line, in the kernels that reach it. Besides the
 * functions below it supplies vprintf, __assert_fail, clock and __devk_errno, and malloc and free
 * where there is a heap. */
#pragma once

/* `axis` is 0, 1 or 2. */
unsigned __devk_thread_id(int axis);
unsigned __devk_block_id(int axis);
unsigned __devk_block_size(int axis);
unsigned __devk_grid_size(int axis);

/* Both wait for the whole block and order its memory accesses. The second also returns the number
 * of threads whose predicate is not zero. */
void __syncthreads(void);
int __devk_block_count(int predicate);

void __devk_fence_block(void);
void __devk_fence_device(void);
void __devk_fence_system(void);

/* A warp is 32 threads with consecutive flat ids. `mask` names the lanes that make the same call.
 */
enum { WARP_SIZE = 32 };
unsigned __devk_active_mask(void);
void __devk_sync_warp(unsigned mask);
unsigned __devk_ballot(unsigned mask, int predicate);
/* The `value` that `lane`, from 0 to 31, passed. */
unsigned __devk_read_lane(unsigned mask, unsigned value, unsigned lane);

/* For a target whose threads end only by returning: codegen/passes/exits.c makes this a return. */
[[noreturn]] void __devk_end_thread(void);

/* The rest have portable definitions, which a target may improve on. */

unsigned __devk_flat_thread_id(void);
unsigned __devk_lane_id(void);

typedef enum { SHUFFLE_INDEX, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_XOR } shuffle_mode;
unsigned __devk_shuffle_word(shuffle_mode mode, unsigned mask, unsigned value, unsigned operand,
                             int width);
unsigned __devk_match_any(unsigned mask, unsigned long long value);

/* As rough as CUDA's __expf and its kin may be. */
float __devk_fast_exp2(float x);
float __devk_fast_log2(float x);
float __devk_fast_sin(float x);
float __devk_fast_cos(float x);
float __devk_fast_divide(float a, float b);

/* The thin layer for OpenCL devices. OpenCL's only way to wait is a barrier for the whole block, so
 * warps are emulated: codegen/passes/rounds.c turns each __devk_wait into a visit to __devk_round.
 * Sub-groups serve where they can stand for warps.
 * printf is the compiler's business. There is no heap and no clock. */
#include "target.h"

#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>

#define LOCAL [[clang::address_space(3)]]
enum { LARGEST_BLOCK = 1024 };

unsigned __devk_thread_id(int axis) { return __builtin_spirv_local_invocation_id(axis); }
unsigned __devk_block_id(int axis) { return __builtin_spirv_workgroup_id(axis); }
unsigned __devk_block_size(int axis) { return __builtin_spirv_workgroup_size(axis); }
unsigned __devk_grid_size(int axis) { return __builtin_spirv_num_workgroups(axis); }

void __syncthreads(void) { __builtin_spirv_group_barrier(); }

void __devk_fence_block(void) {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP);
}
void __devk_fence_device(void) {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
}
void __devk_fence_system(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

typedef enum { DONE, BLOCK, BALLOT, READ_LANE, ACTIVE_MASK } request;
constexpr uint64_t GO_ON = 1ULL << 32, ALL_DONE = 1ULL << 33;

[[clang::convergent]] unsigned __devk_wait(request kind, unsigned mask, unsigned value,
                                           unsigned lane);

int __devk_block_count(int predicate) { return __devk_wait(BLOCK, 0, predicate != 0, 0); }
unsigned __devk_active_mask(void) { return __devk_wait(ACTIVE_MASK, 0, 0, 0); }
void __devk_sync_warp(unsigned mask) { __devk_wait(BALLOT, mask, 0, 0); }
unsigned __devk_ballot(unsigned mask, int predicate) {
  return __devk_wait(BALLOT, mask, predicate, 0);
}
unsigned __devk_read_lane(unsigned mask, unsigned value, unsigned lane) {
  return __devk_wait(READ_LANE, mask, value, lane);
}

static unsigned block_threads(void) {
  return __devk_block_size(0) * __devk_block_size(1) * __devk_block_size(2);
}

/* What each thread asks for in this round. */
[[clang::loader_uninitialized]] static uint8_t LOCAL kinds[LARGEST_BLOCK];
[[clang::loader_uninitialized]] static unsigned LOCAL masks[LARGEST_BLOCK], values[LARGEST_BLOCK];

/* A warp operation is ready once every lane of its mask that is still running asks for the same. */
static uint64_t answer_warp(request kind, unsigned mask, unsigned value, unsigned lane) {
  unsigned first = __devk_flat_thread_id() & -WARP_SIZE, set = 0, missing = 0;
  unsigned left = block_threads() - first;
  for (unsigned i = 0; i < WARP_SIZE && i < left; i++) {
    bool is_here = kinds[first + i] == kind && masks[first + i] == mask;
    bool is_set = kind == ACTIVE_MASK ? values[first + i] == value : values[first + i] != 0;
    set |= (unsigned)(is_here && is_set) << i;
    missing |= (unsigned)(!is_here && kinds[first + i] != DONE) << i;
  }
  if (missing & mask)
    return 0;
  return GO_ON | (kind != READ_LANE ? set : lane < left ? values[first + lane] : value);
}

/* The whole block calls this together. A barrier opens once no thread waits for its warp. */
uint64_t __devk_round(request kind, unsigned mask, unsigned value, unsigned lane, unsigned site) {
  [[clang::loader_uninitialized]] static unsigned LOCAL in_warp, at_barrier, votes;
  unsigned self = __devk_flat_thread_id();
  value = kind == ACTIVE_MASK ? site : value;
  kinds[self] = kind;
  masks[self] = mask;
  values[self] = value;
  if (self == 0)
    in_warp = at_barrier = votes = 0;
  __syncthreads();
  uint64_t answer = kind > BLOCK ? answer_warp(kind, mask, value, lane) : 0;
  if (kind != DONE)
    __scoped_atomic_store_n(kind == BLOCK ? &at_barrier : &in_warp, 1, __ATOMIC_RELAXED,
                            __MEMORY_SCOPE_WRKGRP);
  if (kind == BLOCK && value)
    __scoped_atomic_fetch_add(&votes, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __syncthreads();
  if (kind == BLOCK && !in_warp)
    answer = GO_ON | votes;
  if (!in_warp && !at_barrier)
    answer = ALL_DONE;
  __syncthreads();
  return answer;
}

/* In place of __devk_wait, where the whole block calls it together. */
unsigned __devk_meet_in_memory(request kind, unsigned mask, unsigned value, unsigned lane) {
  unsigned self = __devk_flat_thread_id(), first = kind == BLOCK ? 0 : self & -WARP_SIZE;
  unsigned left = block_threads() - first, answer = 0;
  if (kind == ACTIVE_MASK)
    return left < WARP_SIZE ? (1U << left) - 1 : ~0U;
  values[self] = value;
  __syncthreads();
  if (kind == READ_LANE)
    answer = lane < left ? values[first + lane] : value;
  else if (kind == BALLOT)
    for (unsigned i = 0; i < WARP_SIZE && i < left; i++)
      answer |= (unsigned)(values[first + i] != 0) << i & mask;
  else
    for (unsigned i = 0; i < left; i++)
      answer += values[i];
  __syncthreads();
  return answer;
}

/* The compiler supplies these. */
[[gnu::const]] unsigned __devk_sub_group_id(void), __devk_sub_group_lane(void),
    __devk_sub_group_size(void);
unsigned __devk_sub_group_shuffle(unsigned value, unsigned lane);
void __devk_sub_group_barrier(void);

/* The driver chooses the size and the members of sub-groups, so each block looks at what it got. */
bool __devk_sub_groups_hold_warps(void) {
  unsigned size = __devk_sub_group_size();
  bool is_in_order =
      __devk_sub_group_id() * size + __devk_sub_group_lane() == __devk_flat_thread_id();
  bool fits = is_in_order && size % WARP_SIZE == 0 && block_threads() % WARP_SIZE == 0;
  return __devk_meet_in_memory(BLOCK, 0, !fits, 0) == 0;
}

/* A ballot is made of shuffles, since OpenCL's own sees only 128 lanes. */
unsigned __devk_meet_in_sub_group(request kind, unsigned mask, unsigned value, unsigned lane) {
  unsigned self = __devk_sub_group_lane();
  if (kind == BLOCK)
    return __devk_meet_in_memory(kind, mask, value, lane);
  if (kind == READ_LANE)
    return __devk_sub_group_shuffle(value, (self & -WARP_SIZE) | lane);
  if (kind == ACTIVE_MASK)
    return ~0U;
  __devk_sub_group_barrier();
  unsigned votes = (unsigned)(value != 0) << self % WARP_SIZE;
  for (unsigned step = 1; step < WARP_SIZE; step *= 2)
    votes |= __devk_sub_group_shuffle(votes, self ^ step);
  return votes & mask;
}

/* Returns what the `bits` at the address held. */
unsigned __devk_exchange_narrow(char *address, unsigned expected, unsigned desired, unsigned bits) {
  unsigned offset = (uintptr_t)address % sizeof(unsigned), shift = 8 * offset;
  unsigned *word = (unsigned *)(address - offset), old = __atomic_load_n(word, __ATOMIC_SEQ_CST);
  for (;;) {
    unsigned found = old >> shift & ((1U << bits) - 1);
    if (found != expected || desired == expected ||
        __atomic_compare_exchange_n(word, &old, old ^ (expected ^ desired) << shift, false,
                                    __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
      return found;
  }
}

/* A 16-bit float is a half with 10 fraction bits, or a bfloat with 7. */
enum { BFLOAT_FRACTION = 7 };

float __devk_widen(uint16_t narrow, int fraction_bits) {
  uint32_t size = narrow & 0x7fff, bits = size << 13;
  if (fraction_bits == BFLOAT_FRACTION)
    return __builtin_bit_cast(float, (uint32_t)narrow << 16);
  if (size < 0x400)
    bits = __builtin_bit_cast(uint32_t, (float)size * 0x1p-24F);
  else
    bits += (size >= 0x7c00 ? 255 - 31 : 127 - 15) << 23;
  return __builtin_bit_cast(float, bits | (uint32_t)(narrow & 0x8000) << 16);
}

/* Rounds to nearest, ties to even. `size` is a wider float's bits without the sign. */
static uint16_t round_to_narrow(uint64_t size, int wide_bits, int wide_bias, int fraction_bits) {
  int bias = (1 << (14 - fraction_bits)) - 1, exponent = size >> wide_bits;
  unsigned infinity = (2 * bias + 1) << fraction_bits;
  uint64_t one = 1ULL << wide_bits, significand = (size & (one - 1)) | (exponent ? one : 0);
  if (exponent > 2 * wide_bias && significand != one) {
    unsigned payload = (significand - one) >> (wide_bits - fraction_bits);
    return infinity | (payload ? payload : 1U << (fraction_bits - 1));
  }
  exponent += !exponent - wide_bias + bias - 1;
  int dropped = wide_bits - fraction_bits + (exponent < 0 ? -exponent : 0);
  if (dropped > 60)
    return 0;
  significand += (1ULL << (dropped - 1)) - 1 + (significand >> dropped & 1);
  uint64_t result = (significand >> dropped) + ((exponent < 0 ? 0 : exponent) << fraction_bits);
  return result < infinity ? result : infinity;
}

uint16_t __devk_narrow_float(float x, int fraction_bits) {
  uint32_t bits = __builtin_bit_cast(uint32_t, x);
  return (bits >> 16 & 0x8000) | round_to_narrow(bits & INT32_MAX, 23, 127, fraction_bits);
}

uint16_t __devk_narrow_double(double x, int fraction_bits) {
  uint64_t bits = __builtin_bit_cast(uint64_t, x);
  return (bits >> 48 & 0x8000) | round_to_narrow(bits & INT64_MAX, 52, 1023, fraction_bits);
}

/* printf's %s. A negative precision is none. */
void __devk_print_string(const char *text, int width, int precision, int left_aligned) {
  int length = 0;
  text = text ? text : "(null)";
  while (length != precision && text[length])
    length++;
  int padding = (width < 0 ? -width : width) - length;
  int before = left_aligned || width < 0 || padding < 0 ? 0 : padding;
  for (int i = -before; i < length || i + before < length + padding; i++)
    printf("%c", i >= 0 && i < length ? text[i] : ' ');
}

[[noreturn]] void __devk_exit(void) { __devk_end_thread(); }

int *__devk_errno(void) {
  [[clang::loader_uninitialized]] static int LOCAL of_thread[LARGEST_BLOCK];
  return (int *)&of_thread[__devk_flat_thread_id()];
}

void __assert_fail(const char *expression, const char *file, unsigned line, const char *function) {
  printf("%s:%u: %s: Assertion `%s` failed.\n", file, line, function, expression);
  __builtin_trap();
}

/* CUDA's shuffles, votes, matches and reductions, built from a ballot and a read of one lane.
 * Control flow here is the same in every lane of the mask, so a target may emulate those two. */
#include "../targets/target.h"

unsigned __devk_lane_id(void) { return __devk_flat_thread_id() % WARP_SIZE; }

/* A source outside the caller's segment of `width` lanes gives the caller's own value, except that
 * xor may look into earlier segments. */
static unsigned source_lane(shuffle_mode mode, unsigned operand, unsigned width) {
  unsigned lane = __devk_lane_id(), first = lane & -width, last = first + width - 1;
  operand %= WARP_SIZE;
  switch (mode) {
  case SHUFFLE_INDEX:
    return first | (operand & (width - 1));
  case SHUFFLE_UP:
    return lane >= first + operand ? lane - operand : lane;
  case SHUFFLE_DOWN:
    return lane + operand <= last ? lane + operand : lane;
  default:
    return (lane ^ operand) <= last ? lane ^ operand : lane;
  }
}

unsigned __devk_shuffle_word(shuffle_mode mode, unsigned mask, unsigned value, unsigned operand,
                             int width) {
  return __devk_read_lane(mask, value, source_lane(mode, operand, width));
}

#define DEFINE_SHUFFLE(name, mode)                                                                 \
  [[gnu::always_inline]] unsigned long long name(unsigned mask, unsigned long long bits, int size, \
                                                 unsigned operand, int width) {                    \
    unsigned long long low = __devk_shuffle_word(mode, mask, bits, operand, width), high = 0;      \
    if (size > 4)                                                                                  \
      high = __devk_shuffle_word(mode, mask, bits >> 32, operand, width);                          \
    return high << 32 | low;                                                                       \
  }
DEFINE_SHUFFLE(__devk_shuffle_index, SHUFFLE_INDEX)
DEFINE_SHUFFLE(__devk_shuffle_up, SHUFFLE_UP)
DEFINE_SHUFFLE(__devk_shuffle_down, SHUFFLE_DOWN)
DEFINE_SHUFFLE(__devk_shuffle_xor, SHUFFLE_XOR)

int __devk_warp_all(unsigned mask, int predicate) { return __devk_ballot(mask, !predicate) == 0; }
int __devk_warp_any(unsigned mask, int predicate) { return __devk_ballot(mask, predicate) != 0; }

int __devk_warp_uniform(unsigned mask, int predicate) {
  int all = __devk_warp_all(mask, predicate), any = __devk_warp_any(mask, predicate);
  return all == any;
}

/* The mask may name lanes that have exited, or that a short last warp never had. */
static unsigned present_lanes(unsigned mask) { return __devk_ballot(mask, 1); }

unsigned __devk_match_any(unsigned mask, unsigned long long value) {
  unsigned alike = 0;
  for (unsigned rest = present_lanes(mask); rest; rest &= rest - 1) {
    unsigned lane = __builtin_ctz(rest);
    if (__devk_shuffle_index(mask, value, sizeof value, lane, WARP_SIZE) == value)
      alike |= 1U << lane;
  }
  return alike;
}

unsigned __devk_match_all(unsigned mask, unsigned long long value, int *all) {
  unsigned present = present_lanes(mask);
  *all = __devk_match_any(mask, value) == present;
  return *all ? mask : 0;
}

#define DEFINE_REDUCTION(name, identity, combined)                                                 \
  unsigned name(unsigned mask, unsigned value) {                                                   \
    unsigned total = identity;                                                                     \
    for (unsigned rest = present_lanes(mask); rest; rest &= rest - 1) {                            \
      unsigned other = __devk_read_lane(mask, value, __builtin_ctz(rest));                         \
      total = combined;                                                                            \
    }                                                                                              \
    return total;                                                                                  \
  }
DEFINE_REDUCTION(__devk_reduce_add, 0, total + other)
DEFINE_REDUCTION(__devk_reduce_min, ~0U, other < total ? other : total)
DEFINE_REDUCTION(__devk_reduce_max, 0, other > total ? other : total)
DEFINE_REDUCTION(__devk_reduce_and, ~0U, (total & other))
DEFINE_REDUCTION(__devk_reduce_or, 0, total | other)
DEFINE_REDUCTION(__devk_reduce_xor, 0, total ^ other)

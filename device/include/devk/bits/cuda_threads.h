/* Barriers, fences and the operations of a warp. */

#define __syncthreads_count(p) __DEVK_CALL(int, __devk_block_count, (int), p)
#define __syncthreads_and(p) __DEVK_CALL(int, __devk_block_all, (int), p)
#define __syncthreads_or(p) __DEVK_CALL(int, __devk_block_any, (int), p)
#define __threadfence_block() __DEVK_CALL(void, __devk_fence_block, (void), )
#define __threadfence() __DEVK_CALL(void, __devk_fence_device, (void), )
#define __threadfence_system() __DEVK_CALL(void, __devk_fence_system, (void), )
#define __nanosleep(ns) __DEVK_CALL(void, __devk_sleep, (unsigned), ns)
#define __trap() __builtin_trap()

#define __DEVK_FIRST(first, ...) first
#define __syncwarp(...)                                                                            \
  __DEVK_CALL(void, __devk_sync_warp, (unsigned), __DEVK_FIRST(__VA_OPT__(__VA_ARGS__, ) ~0U, ))
#define __activemask() __DEVK_CALL(unsigned, __devk_active_mask, (void), )
#define __ballot_sync(m, p) __DEVK_CALL(unsigned, __devk_ballot, (unsigned, int), m, p)
#define __all_sync(m, p) __DEVK_CALL(int, __devk_warp_all, (unsigned, int), m, p)
#define __any_sync(m, p) __DEVK_CALL(int, __devk_warp_any, (unsigned, int), m, p)
#define __uni_sync(m, p) __DEVK_CALL(int, __devk_warp_uniform, (unsigned, int), m, p)

/* Any value of up to 8 bytes travels between lanes as its bits. */
#define __DEVK_PACK(v)                                                                             \
  union {                                                                                          \
    unsigned long long __bits;                                                                     \
    __typeof_unqual__((void)0, (v)) __value;                                                       \
  } __packed = {0};                                                                                \
  _Static_assert(sizeof __packed == 8, "a warp exchanges at most 8 bytes at a time");              \
  __packed.__value = (v)
#define __DEVK_SHUFFLE(name, m, v, lane, width, ...)                                               \
  __extension__({                                                                                  \
    __DEVK_PACK(v);                                                                                \
    __packed.__bits =                                                                              \
        __DEVK_CALL(unsigned long long, name, (unsigned, unsigned long long, int, unsigned, int),  \
                    m, __packed.__bits, sizeof __packed.__value, lane, width);                     \
    __packed.__value;                                                                              \
  })
#define __shfl_sync(...) __DEVK_SHUFFLE(__devk_shuffle_index, __VA_ARGS__, 32, )
#define __shfl_up_sync(...) __DEVK_SHUFFLE(__devk_shuffle_up, __VA_ARGS__, 32, )
#define __shfl_down_sync(...) __DEVK_SHUFFLE(__devk_shuffle_down, __VA_ARGS__, 32, )
#define __shfl_xor_sync(...) __DEVK_SHUFFLE(__devk_shuffle_xor, __VA_ARGS__, 32, )
#define __match_any_sync(m, v)                                                                     \
  __extension__({                                                                                  \
    __DEVK_PACK(v);                                                                                \
    __DEVK_CALL(unsigned, __devk_match_any, (unsigned, unsigned long long), m, __packed.__bits);   \
  })
#define __match_all_sync(m, v, all)                                                                \
  __extension__({                                                                                  \
    __DEVK_PACK(v);                                                                                \
    __DEVK_CALL(unsigned, __devk_match_all, (unsigned, unsigned long long, int *), m,              \
                __packed.__bits, all);                                                             \
  })

/* Signed values are biased, so that one unsigned comparison orders both kinds. */
#define __DEVK_REDUCE(how, m, v, bias)                                                             \
  ((__typeof__(+(v)))(__DEVK_CALL(unsigned, __devk_reduce_##how, (unsigned, unsigned), m,          \
                                  (unsigned)(v) ^ (bias)) ^                                        \
                      (bias)))
#define __DEVK_BIAS(v) _Generic(+(v), int: 1U << 31, unsigned: 0U)
#define __reduce_add_sync(m, v) __DEVK_REDUCE(add, m, v, __DEVK_BIAS(v) & 0)
#define __reduce_min_sync(m, v) __DEVK_REDUCE(min, m, v, __DEVK_BIAS(v))
#define __reduce_max_sync(m, v) __DEVK_REDUCE(max, m, v, __DEVK_BIAS(v))
#define __reduce_and_sync(m, v) __DEVK_REDUCE(and, m, (unsigned)(v), 0)
#define __reduce_or_sync(m, v) __DEVK_REDUCE(or, m, (unsigned)(v), 0)
#define __reduce_xor_sync(m, v) __DEVK_REDUCE(xor, m, (unsigned)(v), 0)

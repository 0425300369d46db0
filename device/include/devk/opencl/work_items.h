/* The work-item functions, barriers, atomics and printf. See builtins.h. */

#define PLACE(name, axis) ((ulong)CALL(__attribute__((const)) uint, __devk_##name, (int), axis))
#define GLOBAL_ID(axis) (PLACE(block_id, axis) * PLACE(block_size, axis) + PLACE(thread_id, axis))
#define GLOBAL_SIZE(axis) (PLACE(grid_size, axis) * PLACE(block_size, axis))
#define LANE_get_local_id(axis) (axis < 3 ? PLACE(thread_id, axis) : 0)
#define LANE_get_group_id(axis) (axis < 3 ? PLACE(block_id, axis) : 0)
#define LANE_get_global_id(axis) (axis < 3 ? GLOBAL_ID(axis) : 0)
#define LANE_get_local_size(axis) (axis < 3 ? PLACE(block_size, axis) : 1)
#define LANE_get_num_groups(axis) (axis < 3 ? PLACE(grid_size, axis) : 1)
#define LANE_get_global_size(axis) (axis < 3 ? GLOBAL_SIZE(axis) : 1)
#define LANE_get_enqueued_local_size(axis) LANE_get_local_size(axis)
#define LANE_get_global_offset(axis) 0
#define LANE_get_work_dim() (GLOBAL_SIZE(2) > 1 ? 3 : GLOBAL_SIZE(1) > 1 ? 2 : 1)
#define LANE_get_local_linear_id() CALL(uint, __devk_flat_thread_id, (void))
#define LANE_get_global_linear_id()                                                                \
  ((GLOBAL_ID(2) * GLOBAL_SIZE(1) + GLOBAL_ID(1)) * GLOBAL_SIZE(0) + GLOBAL_ID(0))

#ifndef __NVPTX__
void __syncthreads(void);
#endif
enum { GLOBAL_FENCE = 2, DEVICE_SCOPE = __OPENCL_MEMORY_SCOPE_DEVICE };
#define FIRST(first, ...) first
#define FENCE(scope)                                                                               \
  ((scope) < DEVICE_SCOPE    ? CALL(void, __devk_fence_block, (void))                              \
   : (scope) == DEVICE_SCOPE ? CALL(void, __devk_fence_device, (void))                             \
                             : CALL(void, __devk_fence_system, (void)))
#define WIDER_FENCE(scope) (scope >= DEVICE_SCOPE ? FENCE(scope) : (void)0)
#define LANE_barrier(flags) __syncthreads()
#define LANE_work_group_barrier(flags, ...)                                                        \
  (__VA_OPT__(WIDER_FENCE(__VA_ARGS__), ) __syncthreads() __VA_OPT__(, WIDER_FENCE(__VA_ARGS__)))
#define LANE_mem_fence(flags) FENCE(flags &GLOBAL_FENCE ? DEVICE_SCOPE : 0)
#define LANE_read_mem_fence(flags) LANE_mem_fence(flags)
#define LANE_write_mem_fence(flags) LANE_mem_fence(flags)
#define LANE_atomic_work_item_fence(flags, order, scope)                                           \
  (order == __ATOMIC_RELAXED ? (void)0 : FENCE(scope))
#define LANE_get_fence(p) (1 | GLOBAL_FENCE)

/* OpenCL 1's atomics, also spelled atom_. */
#define RELAXED(how, p, x)                                                                         \
  __scoped_atomic_fetch_##how(p, x, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#define LANE_atomic_add(p, x) RELAXED(add, p, x)
#define LANE_atomic_sub(p, x) RELAXED(sub, p, x)
#define LANE_atomic_inc(p) RELAXED(add, p, 1)
#define LANE_atomic_dec(p) RELAXED(sub, p, 1)
#define LANE_atomic_min(p, x) RELAXED(min, p, x)
#define LANE_atomic_max(p, x) RELAXED(max, p, x)
#define LANE_atomic_and(p, x) RELAXED(and, p, x)
#define LANE_atomic_or(p, x) RELAXED(or, p, x)
#define LANE_atomic_xor(p, x) RELAXED(xor, p, x)
#define LANE_atomic_xchg(p, x)                                                                     \
  (__scoped_atomic_exchange(p, &x, &x, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE), x)
#define LANE_atomic_cmpxchg(p, expected, x)                                                        \
  (__scoped_atomic_compare_exchange(p, &expected, &x, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED,   \
                                    __MEMORY_SCOPE_DEVICE),                                        \
   expected)

/* OpenCL 2's are C's, whose scope takes in all of OpenCL's. `...` is the _explicit arguments. */
#define ORDER(...) FIRST(__VA_ARGS__ __VA_OPT__(, ) __ATOMIC_SEQ_CST)
#define FAILURE_ORDER(...) ORDER(__VA_OPT__(AFTER_FIRST(__VA_ARGS__)))
#define AFTER_FIRST(first, ...) __VA_ARGS__
#define LANE_atomic_init(p, x) (void)(*p = x)
#define LANE_atomic_store(p, x, ...) __atomic_store(p, &x, ORDER(__VA_ARGS__))
#define LANE_atomic_load(p, ...)                                                                   \
  ({                                                                                               \
    T value;                                                                                       \
    __atomic_load(p, &value, ORDER(__VA_ARGS__));                                                  \
    value;                                                                                         \
  })
#define LANE_atomic_exchange(p, x, ...) (__atomic_exchange(p, &x, &x, ORDER(__VA_ARGS__)), x)
#define LANE_atomic_compare_exchange_strong(p, expected, x, ...)                                   \
  __atomic_compare_exchange(p, expected, &x, false, ORDER(__VA_ARGS__), FAILURE_ORDER(__VA_ARGS__))
#define LANE_atomic_compare_exchange_weak LANE_atomic_compare_exchange_strong
#define LANE_atomic_fetch_add(p, x, ...) __atomic_fetch_add(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_fetch_sub(p, x, ...) __atomic_fetch_sub(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_fetch_min(p, x, ...) __atomic_fetch_min(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_fetch_max(p, x, ...) __atomic_fetch_max(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_fetch_and(p, x, ...) __atomic_fetch_and(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_fetch_or(p, x, ...) __atomic_fetch_or(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_fetch_xor(p, x, ...) __atomic_fetch_xor(p, x, ORDER(__VA_ARGS__))
#define LANE_atomic_flag_test_and_set(p, ...) __atomic_exchange_n(p, 1, ORDER(__VA_ARGS__))
#define LANE_atomic_flag_clear(p, ...) __atomic_store_n(p, 0, ORDER(__VA_ARGS__))

/* OpenCL's printf gives 0 or -1. */
int printf(constant char *, ...);
#define PRINT(...) return printf(__VA_ARGS__) < 0 ? -1 : 0

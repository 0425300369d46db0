/* What Clang's <gpuintrin.h> needs from a target, over the library's own thin layer. */

#ifdef __AMDGPU__
#define __gpu_private __attribute__((address_space(5)))
#define __gpu_global __attribute__((address_space(1)))
#else
#define __gpu_private
#define __gpu_global
#endif
#ifdef __SPIRV__
#define __gpu_constant __attribute__((address_space(1)))
#else
#define __gpu_constant __attribute__((address_space(4)))
#endif
#define __gpu_local __attribute__((address_space(3)))
#define __gpu_generic
#define __gpu_kernel __attribute__((device_kernel))

#include <stdint.h>

__attribute__((__const__)) unsigned __devk_thread_id(int), __devk_block_id(int),
    __devk_block_size(int), __devk_grid_size(int), __devk_lane_id(void);
void __syncthreads(void), __devk_sync_warp(unsigned);
unsigned __devk_active_mask(void), __devk_ballot(unsigned, int),
    __devk_read_lane(unsigned, unsigned, unsigned), __devk_match_any(unsigned, unsigned long long),
    __devk_match_all(unsigned, unsigned long long, int *);
_Bool __devk_is_shared(const void *), __devk_is_private(const void *);
__attribute__((__noreturn__)) void __devk_exit(void);

#define __DEVK_GPU static __inline__ __attribute__((__always_inline__))
#define __DEVK_GPU_AXES(name, call)                                                                \
  __DEVK_GPU uint32_t name##_x(void) { return call(0); }                                           \
  __DEVK_GPU uint32_t name##_y(void) { return call(1); }                                           \
  __DEVK_GPU uint32_t name##_z(void) { return call(2); }
__DEVK_GPU_AXES(__gpu_thread_id, __devk_thread_id)
__DEVK_GPU_AXES(__gpu_block_id, __devk_block_id)
__DEVK_GPU_AXES(__gpu_num_threads, __devk_block_size)
__DEVK_GPU_AXES(__gpu_num_blocks, __devk_grid_size)

__DEVK_GPU uint32_t __gpu_num_lanes(void) { return 32; }
__DEVK_GPU uint32_t __gpu_lane_id(void) { return __devk_lane_id(); }
__DEVK_GPU uint64_t __gpu_lane_mask(void) { return __devk_active_mask(); }
__DEVK_GPU void __gpu_sync_threads(void) { __syncthreads(); }
__DEVK_GPU void __gpu_sync_lane(uint64_t __mask) { __devk_sync_warp((uint32_t)__mask); }

__DEVK_GPU uint64_t __gpu_ballot(uint64_t __mask, _Bool __x) {
  return __devk_ballot((uint32_t)__mask, __x);
}

__DEVK_GPU uint32_t __gpu_read_first_lane_u32(uint64_t __mask, uint32_t __x) {
  return __devk_read_lane((uint32_t)__mask, __x, (uint32_t)__builtin_ffsll((long long)__mask) - 1);
}

/* An index that the mask does not name reads 0. */
__DEVK_GPU uint32_t __gpu_shuffle_idx_u32(uint64_t __mask, uint32_t __index, uint32_t __x,
                                          uint32_t __width) {
  uint32_t __lane = (__gpu_lane_id() & -__width) | (__index & (__width - 1));
  int __is_named = __index < 32 && (__mask >> __index & 1);
  uint32_t __read = __devk_read_lane((uint32_t)__mask, __x, __is_named ? __lane : __gpu_lane_id());
  return __is_named ? __read : 0;
}

#define __DEVK_GPU_MATCHES(suffix, type)                                                           \
  __DEVK_GPU uint64_t __gpu_match_any_##suffix(uint64_t __mask, type __x) {                        \
    return __devk_match_any((uint32_t)__mask, __x);                                                \
  }                                                                                                \
  __DEVK_GPU uint64_t __gpu_match_all_##suffix(uint64_t __mask, type __x) {                        \
    int __all;                                                                                     \
    return __devk_match_all((uint32_t)__mask, __x, &__all);                                        \
  }
__DEVK_GPU_MATCHES(u32, uint32_t)
__DEVK_GPU_MATCHES(u64, uint64_t)

__DEVK_GPU _Bool __gpu_is_ptr_local(void *__pointer) { return __devk_is_shared(__pointer); }
__DEVK_GPU _Bool __gpu_is_ptr_private(void *__pointer) { return __devk_is_private(__pointer); }
__attribute__((__noreturn__)) __DEVK_GPU void __gpu_exit(void) { __devk_exit(); }
__DEVK_GPU void __gpu_thread_suspend(void) {}

/* The thin layer for the host's processor. The target lowers the __devk_cpu_ functions: the ones
 * declared here to values that it has at hand, and the services to calls into the runtime. It also
 * fills in each site. */
#include "target.h"

#include "../../support/cpu_abi.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A site must be that of the caller, and so must the thread, where the caller has it at hand. */
#define IN_PLACE [[gnu::always_inline]]
#define SITE nullptr

#define DEFINE_AXES(function, name)                                                                \
  [[gnu::const]] unsigned __devk_cpu_##name##_x(void);                                             \
  [[gnu::const]] unsigned __devk_cpu_##name##_y(void);                                             \
  [[gnu::const]] unsigned __devk_cpu_##name##_z(void);                                             \
  IN_PLACE unsigned function(int axis) {                                                           \
    return axis == 0   ? __devk_cpu_##name##_x()                                                   \
           : axis == 1 ? __devk_cpu_##name##_y()                                                   \
                       : __devk_cpu_##name##_z();                                                  \
  }
DEFINE_AXES(__devk_thread_id, thread)
DEFINE_AXES(__devk_block_id, block)
DEFINE_AXES(__devk_block_size, size)
DEFINE_AXES(__devk_grid_size, grid)
[[gnu::const]] unsigned __devk_cpu_thread(void);
[[gnu::const]] unsigned __devk_cpu_lane(void);
[[gnu::const]] char *__devk_cpu_shared(void);

CPU_SERVICES(CPU_SERVICE_FUNCTION)

IN_PLACE unsigned __devk_flat_thread_id(void) { return __devk_cpu_thread(); }
IN_PLACE unsigned __devk_lane_id(void) { return __devk_cpu_lane(); }

IN_PLACE void __syncthreads(void) { __devk_cpu_barrier(0, SITE); }
IN_PLACE int __devk_block_count(int predicate) { return __devk_cpu_barrier(predicate != 0, SITE); }

/* A block's threads all run on one core. */
void __devk_fence_block(void) { __atomic_thread_fence(__ATOMIC_ACQ_REL); }
void __devk_fence_device(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __devk_fence_system(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

IN_PLACE unsigned __devk_active_mask(void) {
  return __devk_cpu_warp(CPU_ACTIVE_MASK, 0, 0, 0, SITE);
}

IN_PLACE void __devk_sync_warp(unsigned mask) { __devk_cpu_warp(CPU_SYNC, mask, 0, 0, SITE); }

IN_PLACE unsigned __devk_ballot(unsigned mask, int predicate) {
  return __devk_cpu_warp(CPU_BALLOT, mask, predicate != 0, 0, SITE);
}

IN_PLACE unsigned __devk_read_lane(unsigned mask, unsigned value, unsigned lane) {
  return __devk_cpu_warp(CPU_READ_LANE, mask, value, lane, SITE);
}

IN_PLACE void __devk_exit(void) {
  __devk_cpu_exit();
  __builtin_unreachable();
}

bool __devk_is_shared(const void *address) { return __devk_cpu_space(address) == CPU_SHARED; }
bool __devk_is_private(const void *address) { return __devk_cpu_space(address) == CPU_STACK; }

int vprintf(const char *restrict format, va_list arguments) {
  return __devk_cpu_print(format, arguments);
}

void *malloc(size_t size) { return __devk_cpu_allocate(size); }
IN_PLACE void free(void *address) { __devk_cpu_release(__devk_cpu_thread(), address, SITE); }
clock_t clock(void) { return __devk_cpu_cycles(); }
IN_PLACE int *__devk_errno(void) { return __devk_cpu_error_number(__devk_cpu_thread()); }

IN_PLACE void __assert_fail(const char *condition, const char *file, unsigned line,
                            [[maybe_unused]] const char *function) {
  __devk_cpu_assertion(__devk_cpu_thread(), condition, file, line);
  __builtin_unreachable();
}

/* What Clang calls for to_global, to_local and to_private, and the work-group functions' memory. */
#include <gpuintrin.h>

#define LOCAL [[clang::address_space(3)]]
#if defined __AMDGPU__
#define PRIVATE [[clang::address_space(5)]]
#else
#define PRIVATE [[clang::address_space(0)]]
#endif

void *__to_global(void *p) { return __gpu_is_ptr_local(p) || __gpu_is_ptr_private(p) ? 0 : p; }
void LOCAL *__to_local(void *p) { return (void LOCAL *)(__gpu_is_ptr_local(p) ? p : 0); }
void PRIVATE *__to_private(void *p) { return (void PRIVATE *)(__gpu_is_ptr_private(p) ? p : 0); }

/* Eight bytes for each work-item of the largest group. */
void LOCAL *__devk_cl_group_cells(void) {
  [[clang::loader_uninitialized]] static uint64_t LOCAL cells[1024];
  return cells;
}

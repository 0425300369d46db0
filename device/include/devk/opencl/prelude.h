/* Included before every OpenCL C source. Clang's header has the types and constants, and Clang
 * declares each builtin where it is first named. */
#include <opencl-c-base.h>

#define __DEVK_LACKS(text) _Pragma(#text)
#define __DEVK_IMAGE __DEVK_LACKS(GCC error "devk has no images or samplers; use a buffer") int
#define __DEVK_ENQUEUE __DEVK_LACKS(GCC error "devk has no device-side enqueue")
#define image1d_t __DEVK_IMAGE
#define image1d_array_t __DEVK_IMAGE
#define image1d_buffer_t __DEVK_IMAGE
#define image2d_t __DEVK_IMAGE
#define image2d_array_t __DEVK_IMAGE
#define image2d_array_depth_t __DEVK_IMAGE
#define image2d_depth_t __DEVK_IMAGE
#define image3d_t __DEVK_IMAGE
#define sampler_t __DEVK_IMAGE
#define enqueue_kernel(...) __DEVK_ENQUEUE 0
#define enqueue_marker(...) __DEVK_ENQUEUE 0
#define get_default_queue() __DEVK_ENQUEUE 0
#define clk_event_t __DEVK_ENQUEUE int
#define ndrange_t __DEVK_ENQUEUE int
#if __OPENCL_C_VERSION__ >= CL_VERSION_2_0
#define pipe __DEVK_LACKS(GCC error "devk has no pipes; use a buffer")
#endif
#if __OPENCL_C_VERSION__ == CL_VERSION_2_0
#define queue_t __DEVK_ENQUEUE int
#endif

/* The work-items share out a copy at once, so an event has nothing to hold. */
typedef struct __devk_event *__devk_event_t;
#define event_t __devk_event_t
__attribute__((__const__)) uint __devk_flat_thread_id(void), __devk_block_size(int);

#define async_work_group_strided_copy(to, from, count, stride, event)                              \
  __extension__({                                                                                  \
    __typeof__(&*(to)) __to = (to);                                                                \
    __typeof__(&*(from)) __from = (from);                                                          \
    size_t __count = (count), __stride = (stride);                                                 \
    bool __gathers = _Generic(__to, __local __typeof_unqual__(*__to) *: true, default: false);     \
    for (size_t __at = __devk_flat_thread_id(); __at < __count;                                    \
         __at += __devk_block_size(0) * __devk_block_size(1) * __devk_block_size(2))               \
      __builtin_memcpy(__to + __at * (__gathers ? 1 : __stride),                                   \
                       __from + __at * (__gathers ? __stride : 1), sizeof *__to);                  \
    (event_t)(event);                                                                              \
  })
#define async_work_group_copy(to, from, count, event)                                              \
  async_work_group_strided_copy(to, from, count, 1, event)
#define wait_group_events(count, events)                                                           \
  ((void)(count), (void)(events), barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))

/* CUDA C's vocabulary on every target; docs/cuda-c.md lists it. Each macro evaluates its arguments
 * once. devk parses only the items that a source needs, so this file and its parts keep to the form
 * that codegen/header_index.c describes. */
#ifndef _DEVK_CUDA_H
#define _DEVK_CUDA_H

#include <math.h>

#ifndef __global__
#define __global__ __attribute__((device_kernel))
#endif
#define __device__
#define __host__
#define __grid_constant__
#if __has_attribute(devk_shared)
#define __shared__ __attribute__((devk_shared))
#define __constant__ __attribute__((devk_constant))
#else
#define __constant__
#define __shared__
#endif
#define __forceinline__ __inline__ __attribute__((__always_inline__))
/* Other headers write __attribute__((__noinline__)). The constant lets that parse, as an unknown
 * attribute with one argument. */
enum { __noinline__ };
#define __noinline__ __attribute__((__noinline__))
#define __launch_bounds__(...) __attribute__((annotate("devk.launch_bounds", __VA_ARGS__)))
#define __align__(n) __attribute__((__aligned__(n)))

typedef __SIZE_TYPE__ size_t;
#ifndef __DEVK_DECLARES_ON_USE /* as in <math.h> */
int printf(const char *__restrict, ...);
void *memcpy(void *__restrict, const void *__restrict, size_t), *memset(void *, int, size_t);
void *malloc(size_t), free(void *);
int abs(int);
long labs(long);
long long llabs(long long);
#endif
long clock(void);
#define clock64() ((long long)clock())
#ifndef NULL
#define NULL ((void *)0)
#endif

typedef struct uint3 {
  unsigned x, y, z;
} uint3;
typedef uint3 dim3;

#ifdef __NVPTX__ /* Read in place, so that the simplest kernels link nothing. */
#define __DEVK_AXES(ptx, call)                                                                     \
  ((const struct uint3){(unsigned)__nvvm_read_ptx_sreg_##ptx##_x(),                                \
                        (unsigned)__nvvm_read_ptx_sreg_##ptx##_y(),                                \
                        (unsigned)__nvvm_read_ptx_sreg_##ptx##_z()})
#else
__attribute__((__const__)) unsigned __devk_thread_id(int);
__attribute__((__const__)) unsigned __devk_block_id(int);
__attribute__((__const__)) unsigned __devk_block_size(int);
__attribute__((__const__)) unsigned __devk_grid_size(int);
__attribute__((__convergent__)) void __syncthreads(void);
#define __DEVK_AXES(ptx, call) ((const struct uint3){call(0), call(1), call(2)})
#endif
#define threadIdx __DEVK_AXES(tid, __devk_thread_id)
#define blockIdx __DEVK_AXES(ctaid, __devk_block_id)
#define blockDim __DEVK_AXES(ntid, __devk_block_size)
#define gridDim __DEVK_AXES(nctaid, __devk_grid_size)
enum { warpSize = 32 };

/* Declares a library function where it is called. */
#define __DEVK_CALL(result, name, parameters, ...)                                                 \
  __extension__({                                                                                  \
    extern __attribute__((__convergent__)) result name parameters;                                 \
    name(__VA_ARGS__);                                                                             \
  })

#include "devk/bits/cuda_atomics.h"
#include "devk/bits/cuda_half.h"
#include "devk/bits/cuda_intrinsics.h"
#include "devk/bits/cuda_lanes.h"
#include "devk/bits/cuda_math.h"
#include "devk/bits/cuda_min_max.h"
#include "devk/bits/cuda_threads.h"
#include "devk/bits/cuda_vectors.h"

#endif

/* CUDA C's vocabulary on every target; docs/cuda-c.md lists it. Most names are macros, which cost a
 * compile far less than declarations do. Each evaluates its arguments once. */
#ifndef _DEVK_CUDA_H
#define _DEVK_CUDA_H

#include <math.h>

#ifndef __global__
#define __global__ __attribute__((device_kernel))
#endif
#define __device__
#define __host__
#define __constant__ __attribute__((section("devk.constant")))
#if __has_attribute(devk_shared)
#define __shared__ __attribute__((devk_shared))
#else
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
int printf(const char *__restrict, ...);
void *memcpy(void *__restrict, const void *__restrict, size_t), *memset(void *, int, size_t);
void *malloc(size_t), free(void *);
int abs(int);
long labs(long), clock(void);
long long llabs(long long);
#ifndef NULL
#define NULL ((void *)0)
#endif

#include <devk/bits/cuda_vectors.h>

#include <devk/bits/cuda_atomics.h>
#include <devk/bits/cuda_half.h>
#include <devk/bits/cuda_intrinsics.h>
#include <devk/bits/cuda_min_max.h>
#include <devk/bits/cuda_threads.h>

#endif

// All that NVRTC and Clang get of a C library. It is the least that the corpus needs, so that they
// are timed at their fastest.
#pragma once

typedef unsigned char uint8_t;
typedef unsigned uint32_t;
typedef unsigned long uint64_t, size_t;
typedef long int64_t;
#define NULL 0
#define offsetof(type, member) ((size_t)&((type *)0)->member)
#define ULLONG_MAX 0xffffffffffffffffull

#ifdef __clang__
extern "C" __device__ void *malloc(size_t);
extern "C" __device__ void free(void *);
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#endif
extern "C" __device__ int memcmp(const void *, const void *, size_t);

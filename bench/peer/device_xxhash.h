// xxHash for CUDA compilers, which want __device__ on every function and table (here, all that is
// static), and have no byte swap or prefetch builtins on the device.
#pragma once
#include <assert.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static __device__ uint32_t swap_32(uint32_t x) {
  return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}
static __device__ uint64_t swap_64(uint64_t x) {
  return (uint64_t)swap_32(x) << 32 | swap_32(x >> 32);
}
#define __builtin_bswap32 swap_32
#define __builtin_bswap64 swap_64

#define XXH_INLINE_ALL
#define XXH_NO_PREFETCH
#define XXH_VECTOR 0
#undef __SSE2__
#define static static __device__
#include <xxhash.h>
#undef static

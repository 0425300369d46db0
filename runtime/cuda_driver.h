// The part of NVIDIA's driver API that the runtime uses, so that it builds without the toolkit.
// Handles are opaque pointers, and every function returns a CUresult.
#pragma once

#include <stddef.h>

typedef unsigned long long cuda_address;

// Each name is the exported symbol: one without its "_v2" is an older function with 32-bit sizes
// or other behaviour.
#define CUDA_FUNCTIONS(X)                                                                          \
  X(cuGetErrorName, int, const char **)                                                            \
  X(cuGetErrorString, int, const char **)                                                          \
  X(cuInit, unsigned)                                                                              \
  X(cuDeviceGetCount, int *)                                                                       \
  X(cuDeviceGet, int *, int)                                                                       \
  X(cuDeviceGetName, char *, int, int)                                                             \
  X(cuDeviceGetAttribute, int *, int, int)                                                         \
  X(cuDevicePrimaryCtxRetain, void **, int)                                                        \
  X(cuDevicePrimaryCtxRelease_v2, int)                                                             \
  X(cuCtxPushCurrent_v2, void *)                                                                   \
  X(cuCtxPopCurrent_v2, void **)                                                                   \
  X(cuCtxSynchronize, void)                                                                        \
  X(cuModuleLoadDataEx, void **, const void *, unsigned, int *, void **)                           \
  X(cuModuleUnload, void *)                                                                        \
  X(cuModuleGetFunction, void **, void *, const char *)                                            \
  X(cuModuleGetGlobal_v2, cuda_address *, size_t *, void *, const char *)                          \
  X(cuFuncGetAttribute, int *, int, void *)                                                        \
  X(cuFuncSetAttribute, void *, int, int)                                                          \
  X(cuMemAlloc_v2, cuda_address *, size_t)                                                         \
  X(cuMemFree_v2, cuda_address)                                                                    \
  X(cuMemcpyHtoD_v2, cuda_address, const void *, size_t)                                           \
  X(cuMemcpyDtoH_v2, void *, cuda_address, size_t)                                                 \
  X(cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    void *, void **, void **)                                                                      \
  X(cuEventCreate, void **, unsigned)                                                              \
  X(cuEventDestroy_v2, void *)                                                                     \
  X(cuEventRecord, void *, void *)                                                                 \
  X(cuEventSynchronize, void *)                                                                    \
  X(cuEventElapsedTime, float *, void *, void *)

enum {
  CUDA_ERROR_OUT_OF_MEMORY = 2,
  CUDA_ERROR_UNSUPPORTED_PTX_VERSION = 222,
  CUDA_ERROR_NOT_FOUND = 500,
  CUDA_ERROR_ILLEGAL_ADDRESS = 700,
  CUDA_ERROR_LAUNCH_TIMEOUT = 702,
  CUDA_ERROR_ASSERT = 710,
  CUDA_ERROR_HARDWARE_STACK_ERROR = 714,
  CUDA_ERROR_LAUNCH_FAILED = 719,

  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2, // Y and Z follow
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,

  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
  CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
  CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,

  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
};

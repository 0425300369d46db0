// What the files of the OpenCL device share.
#pragma once

#include "runtime/backend.h"

#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>

#define OPENCL_FUNCTIONS(X)                                                                        \
  X(clGetPlatformIDs)                                                                              \
  X(clGetDeviceIDs)                                                                                \
  X(clGetDeviceInfo)                                                                               \
  X(clCreateContext)                                                                               \
  X(clReleaseContext)                                                                              \
  X(clCreateCommandQueueWithProperties)                                                            \
  X(clReleaseCommandQueue)                                                                         \
  X(clFinish)                                                                                      \
  X(clCreateProgramWithIL)                                                                         \
  X(clBuildProgram)                                                                                \
  X(clGetProgramBuildInfo)                                                                         \
  X(clReleaseProgram)                                                                              \
  X(clCreateKernel)                                                                                \
  X(clGetKernelInfo)                                                                               \
  X(clGetKernelArgInfo)                                                                            \
  X(clGetKernelWorkGroupInfo)                                                                      \
  X(clReleaseKernel)                                                                               \
  X(clSetKernelArg)                                                                                \
  X(clSetKernelArgSVMPointer)                                                                      \
  X(clSetKernelExecInfo)                                                                           \
  X(clEnqueueNDRangeKernel)                                                                        \
  X(clSVMAlloc)                                                                                    \
  X(clSVMFree)                                                                                     \
  X(clEnqueueSVMMemcpy)

struct opencl {
#define DECLARE(name) __typeof__(name) *(name);
  OPENCL_FUNCTIONS(DECLARE)
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  bool rounds_division; // correctly, if it is asked to
};

struct opencl_variable {
  struct opencl_variable *next;
  char *address;
  size_t size;
};

struct opencl_module {
  cl_program program;
  struct opencl_variable *variables; // those that have been found
  void *trap_flag;                   // null if no kernel can trap
  bool has_run;                      // since the flag was last read
};

// opencl.c
devk_error *opencl_check(cl_int result, const char *doing);

// opencl_kernels.c
devk_error *opencl_load(devk_module *module, const char *code, size_t size);
void opencl_unload(devk_module *module);
devk_error *opencl_find_function(devk_function *function, const char *symbol);
devk_error *opencl_launch(devk_function *function, const devk_shape *shape, const devk_arg *args,
                          size_t count);
devk_error *opencl_synchronize(devk_device *device);

// opencl_variables.c
devk_error *opencl_find_global(devk_module *module, const char *name, void **address, size_t *size);
devk_error *opencl_copy_variable(devk_device *device, void *to, const void *from, size_t size,
                                 bool to_host);

// Building SPIR-V modules on an OpenCL device, and launching their kernels.
#include "runtime/opencl.h"

#include <stdlib.h>
#include <string.h>

static devk_error *build_error(const struct opencl *cl, cl_program program, cl_int result) {
  size_t size = 0;
  cl->clGetProgramBuildInfo(program, cl->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = calloc(size + 1, 1);
  if (!log)
    return out_of_memory();
  cl->clGetProgramBuildInfo(program, cl->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  devk_error *error = runtime_error(
      DEVK_ERROR_DRIVER, "opencl: the device cannot build the module (error %d): %s", result, log);
  free(log);
  return error;
}

static devk_error *build(const struct opencl *cl, struct opencl_module *own, const char *code,
                         size_t size) {
  cl_int result;
  own->program = cl->clCreateProgramWithIL(cl->context, code, size, &result);
  if (!own->program)
    return opencl_check(result, "the device does not take this code as SPIR-V");
  const char *options = cl->rounds_division
                            ? "-cl-kernel-arg-info -cl-fp32-correctly-rounded-divide-sqrt"
                            : "-cl-kernel-arg-info";
  result = cl->clBuildProgram(own->program, 1, &cl->device, options, NULL, NULL);
  return result ? build_error(cl, own->program, result) : NULL;
}

static devk_error *find_trap_flag(devk_module *module) {
  struct opencl_module *own = module->state;
  size_t size;
  devk_error *error = opencl_find_global(module, "__devk_trapped", &own->trap_flag, &size);
  if (!error || error->code != DEVK_ERROR_NOT_FOUND)
    return error;
  devk_error_destroy(error);
  return NULL;
}

devk_error *opencl_load(devk_module *module, const char *code, size_t size) {
  struct opencl_module *own = module->state = calloc(1, sizeof *own);
  if (!own)
    return out_of_memory();
  devk_error *error = build(module->device->state, own, code, size);
  if (error || (error = find_trap_flag(module)))
    opencl_unload(module);
  return error;
}

void opencl_unload(devk_module *module) {
  struct opencl *cl = module->device->state;
  struct opencl_module *own = module->state;
  cl->clFinish(cl->queue);
  for (devk_function *function = module->functions; function; function = function->next)
    cl->clReleaseKernel(function->state);
  for (struct opencl_variable *next; own->variables; own->variables = next) {
    next = own->variables->next;
    free(own->variables);
  }
  if (own->program)
    cl->clReleaseProgram(own->program);
  free(own);
}

devk_error *opencl_find_function(devk_function *function, const char *symbol) {
  struct opencl *cl = function->module->device->state;
  cl_int result;
  cl_kernel kernel = function->state = cl->clCreateKernel(
      ((struct opencl_module *)function->module->state)->program, symbol, &result);
  if (!kernel)
    return result == CL_INVALID_KERNEL_NAME ? no_symbol_error("kernel", symbol)
                                            : opencl_check(result, "cannot load the kernel");
  size_t threads = function->max_threads;
  cl_ulong shared = 0;
  cl->clGetKernelWorkGroupInfo(kernel, cl->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof threads,
                               &threads, NULL);
  cl->clGetKernelWorkGroupInfo(kernel, cl->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof shared, &shared,
                               NULL);
  function->max_threads = threads < function->max_threads ? threads : function->max_threads;
  function->static_shared_bytes = shared;
  return NULL;
}

// A driver need not say where a parameter points; the description then does.
static bool takes_pointer(const struct opencl *cl, const devk_function *function, size_t slot) {
  const devk_kernel *kernel = function->kernel;
  for (size_t i = 0, at = 0; kernel && i < kernel->param_count; i++)
    if (kernel->params[i].size && at++ == slot)
      return kernel->params[i].kind == DEVK_KIND_POINTER;
  cl_kernel_arg_address_qualifier space = 0;
  cl->clGetKernelArgInfo(function->state, slot, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                         &space, NULL);
  return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

static cl_int set_argument(const struct opencl *cl, const devk_function *function, size_t slot,
                           devk_arg arg) {
  void *address;
  if (arg.size != sizeof address || !takes_pointer(cl, function, slot))
    return cl->clSetKernelArg(function->state, slot, arg.size, arg.value);
  memcpy((void *)&address, arg.value, sizeof address);
  return cl->clSetKernelArgSVMPointer(function->state, slot, address);
}

// A kernel that uses dynamic shared memory has one more parameter, for that.
static devk_error *set_arguments(const struct opencl *cl, const devk_function *function,
                                 const devk_arg *args, size_t count, size_t shared_bytes) {
  cl_uint slots = 0;
  cl_int result =
      cl->clGetKernelInfo(function->state, CL_KERNEL_NUM_ARGS, sizeof slots, &slots, NULL);
  if (slots != count && slots != count + 1)
    return runtime_error(DEVK_ERROR_INVALID, "kernel '%s' does not take %zu arguments",
                         function->name, count);
  for (size_t i = 0; i < count && !result; i++)
    result = set_argument(cl, function, i, args[i]);
  if (!result && slots > count)
    result = cl->clSetKernelArg(function->state, count, shared_bytes ? shared_bytes : 1, NULL);
  return opencl_check(result, "the kernel does not take these arguments");
}

// A kernel may follow a stored pointer into any allocation.
static devk_error *expose_memory(const devk_device *device, cl_kernel kernel) {
  size_t count = 0;
  for (const struct allocation *each = device->allocations; each; each = each->next)
    count++;
  if (!count)
    return NULL;
  void **addresses = (void **)calloc(count, sizeof *addresses), **next = addresses;
  if (!addresses)
    return out_of_memory();
  for (const struct allocation *each = device->allocations; each; each = each->next)
    *next++ = each->address;
  cl_int result = ((struct opencl *)device->state)
                      ->clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                            count * sizeof *addresses, (void *)addresses);
  free((void *)addresses);
  return opencl_check(result, "cannot give the kernel its memory");
}

devk_error *opencl_launch(devk_function *function, const devk_shape *shape, const devk_arg *args,
                          size_t count) {
  struct opencl *cl = function->module->device->state;
  devk_error *error = set_arguments(cl, function, args, count, shape->shared_bytes);
  if (error || (error = expose_memory(function->module->device, function->state)))
    return error;
  size_t all[3], block[3];
  for (int axis = 0; axis < 3; axis++) {
    block[axis] = shape->block[axis];
    all[axis] = block[axis] * shape->grid[axis];
  }
  ((struct opencl_module *)function->module->state)->has_run = true;
  return opencl_check(
      cl->clEnqueueNDRangeKernel(cl->queue, function->state, 3, NULL, all, block, 0, NULL, NULL),
      "the device cannot do this launch");
}

static devk_error *check_trap(devk_module *module) {
  struct opencl_module *own = module->state;
  cl_uint trapped = 0, clear = 0;
  bool may_have = own->has_run && own->trap_flag;
  own->has_run = false;
  devk_error *error = may_have ? opencl_copy_variable(module->device, &trapped, own->trap_flag,
                                                      sizeof trapped, true)
                               : NULL;
  if (error || !trapped)
    return error;
  error = opencl_copy_variable(module->device, own->trap_flag, &clear, sizeof clear, false);
  return error
             ? error
             : runtime_error(DEVK_ERROR_KERNEL, "opencl: a kernel trapped or failed an assertion");
}

devk_error *opencl_synchronize(devk_device *device) {
  struct opencl *cl = device->state;
  devk_error *error = opencl_check(cl->clFinish(cl->queue), "a kernel failed");
  for (devk_module *module = device->modules; module && !error; module = module->next)
    error = check_trap(module);
  return error;
}

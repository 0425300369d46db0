// A module's variables, reached through the kernels that devk adds to it for this: __devk_find_NAME
// and __devk_copy.
#include "runtime/opencl.h"

#include <stdio.h>
#include <stdlib.h>

// The kernel's first parameter is a buffer with the contents of `in`, which then goes to `out`.
// Either may be null. This releases the kernel.
static cl_int run_helper(const struct opencl *cl, cl_kernel kernel, const void *in, void *out,
                         size_t size) {
  static const size_t one = 1;
  void *buffer = cl->clSVMAlloc(cl->context, CL_MEM_READ_WRITE, size, 0);
  cl_int result =
      buffer ? cl->clSetKernelArgSVMPointer(kernel, 0, buffer) : CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (!result && in)
    result = cl->clEnqueueSVMMemcpy(cl->queue, CL_TRUE, buffer, in, size, 0, NULL, NULL);
  if (!result)
    result = cl->clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
  if (!result && out)
    result = cl->clEnqueueSVMMemcpy(cl->queue, CL_TRUE, out, buffer, size, 0, NULL, NULL);
  cl->clFinish(cl->queue);
  if (buffer)
    cl->clSVMFree(cl->context, buffer);
  cl->clReleaseKernel(kernel);
  return result;
}

static devk_error *remember(struct opencl_module *own, void *address, size_t size) {
  for (const struct opencl_variable *known = own->variables; known; known = known->next)
    if (known->address == address)
      return NULL;
  struct opencl_variable *variable = malloc(sizeof *variable);
  if (!variable)
    return out_of_memory();
  *variable = (struct opencl_variable){own->variables, address, size};
  own->variables = variable;
  return NULL;
}

devk_error *opencl_find_global(devk_module *module, const char *name, void **address,
                               size_t *size) {
  struct opencl *cl = module->device->state;
  struct opencl_module *own = module->state;
  char *finder;
  if (asprintf(&finder, "__devk_find_%s", name) < 0)
    return out_of_memory();
  cl_kernel kernel = cl->clCreateKernel(own->program, finder, NULL);
  free(finder);
  if (!kernel)
    return no_symbol_error("global", name);
  cl_ulong found[2] = {0};
  devk_error *error =
      opencl_check(run_helper(cl, kernel, NULL, found, sizeof found), "cannot find the global");
  *address = (void *)found[0];
  *size = found[1];
  return error ? error : remember(own, *address, *size);
}

static const struct opencl_module *owner_of(const devk_device *device, const char *address,
                                            size_t size) {
  for (const devk_module *module = device->modules; module; module = module->next) {
    const struct opencl_module *own = module->state;
    for (const struct opencl_variable *each = own->variables; each; each = each->next)
      if (address >= each->address && size <= each->size &&
          (size_t)(address - each->address) <= each->size - size)
        return own;
  }
  return NULL;
}

devk_error *opencl_copy_variable(devk_device *device, void *to, const void *from, size_t size,
                                 bool to_host) {
  struct opencl *cl = device->state;
  const struct opencl_module *own = owner_of(device, to_host ? from : to, size);
  if (!own)
    return runtime_error(DEVK_ERROR_INVALID, "opencl: the copy lies in no allocation or global");
  cl_int result;
  cl_kernel kernel = cl->clCreateKernel(own->program, "__devk_copy", &result);
  if (kernel) {
    cl->clSetKernelArg(kernel, 1, sizeof(cl_ulong), &(cl_ulong){(cl_ulong)(to_host ? from : to)});
    cl->clSetKernelArg(kernel, 2, sizeof(cl_ulong), &(cl_ulong){size});
    cl->clSetKernelArg(kernel, 3, sizeof(cl_uint), &(cl_uint){to_host});
    result = run_helper(cl, kernel, to_host ? NULL : from, to_host ? to : NULL, size);
  }
  return opencl_check(result, "cannot copy a global");
}

// OpenCL devices that take SPIR-V, through the ICD loader. Memory is shared virtual memory, so that
// a device address is a real pointer, which may also be stored in a buffer or a struct.
#include "runtime/opencl.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_FOUND = 32,      // platforms, and devices of one
  LARGEST_BLOCK = 1024, // what the device library allows for
};

devk_error *opencl_check(cl_int result, const char *doing) {
  if (result == CL_SUCCESS)
    return NULL;
  bool is_memory = result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY;
  return runtime_error(is_memory ? DEVK_ERROR_MEMORY : DEVK_ERROR_DRIVER, "opencl: %s (%s %d)",
                       doing, result == CL_OUT_OF_RESOURCES ? "out of resources, error" : "error",
                       result);
}

// The loader is never unloaded: drivers keep threads of their own.
static devk_error *find_loader(struct opencl *cl) {
  void *loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!loader)
    return runtime_error(DEVK_ERROR_UNAVAILABLE, "opencl: no ICD loader is installed (%s)",
                         dlerror());
  bool complete = true;
#define LOCATE(name) complete &= (*(void **)&cl->name = dlsym(loader, #name)) != NULL;
  OPENCL_FUNCTIONS(LOCATE)
  return complete
             ? NULL
             : runtime_error(DEVK_ERROR_UNAVAILABLE, "opencl: the ICD loader is older than 2.1");
}

// A property that the device does not know reads as zero.
static cl_ulong property(const struct opencl *cl, cl_device_info which) {
  cl_ulong value = 0;
  cl->clGetDeviceInfo(cl->device, which, sizeof value, &value, NULL);
  return value;
}

static bool lists(const struct opencl *cl, cl_device_info which, const char *text) {
  char list[1 << 14] = "";
  cl->clGetDeviceInfo(cl->device, which, sizeof list - 1, list, NULL);
  return strstr(list, text);
}

static bool is_usable(const struct opencl *cl) {
  return lists(cl, CL_DEVICE_IL_VERSION, "SPIR-V") && property(cl, CL_DEVICE_ADDRESS_BITS) == 64 &&
         property(cl, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
}

static devk_error *find_device(struct opencl *cl, unsigned index) {
  cl_platform_id platforms[MOST_FOUND];
  cl_uint platform_count = 0, seen = 0, usable = 0;
  cl->clGetPlatformIDs(MOST_FOUND, platforms, &platform_count);
  for (cl_uint i = 0; i < platform_count && i < MOST_FOUND; i++) {
    cl_device_id devices[MOST_FOUND];
    cl_uint count = 0;
    cl->clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_FOUND, devices, &count);
    for (cl_uint j = 0; j < count && j < MOST_FOUND; j++, seen++) {
      cl->device = devices[j];
      if (is_usable(cl) && usable++ == index)
        return NULL;
    }
  }
  return runtime_error(DEVK_ERROR_UNAVAILABLE,
                       "opencl: there is no device %u; of %u found, %u have SPIR-V and shared "
                       "virtual memory",
                       index, seen, usable);
}

static unsigned at_most(cl_ulong value, unsigned limit) { return value < limit ? value : limit; }

static void read_limits(struct opencl *cl, devk_device *device) {
  size_t extents[MOST_FOUND] = {0};
  cl->clGetDeviceInfo(cl->device, CL_DEVICE_NAME, sizeof device->name - 1, device->name, NULL);
  cl->clGetDeviceInfo(cl->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof extents, extents, NULL);
  device->info.max_threads = at_most(property(cl, CL_DEVICE_MAX_WORK_GROUP_SIZE), LARGEST_BLOCK);
  device->info.max_shared_bytes = property(cl, CL_DEVICE_LOCAL_MEM_SIZE);
  for (int axis = 0; axis < 3; axis++) {
    device->info.max_block[axis] = at_most(extents[axis], LARGEST_BLOCK);
    device->info.max_grid[axis] = INT32_MAX;
  }
  // A CPU's driver only emulates sub-groups, and takes long to build code that uses them.
  if (property(cl, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU &&
      lists(cl, CL_DEVICE_EXTENSIONS, "cl_khr_subgroup_shuffle") &&
      lists(cl, CL_DEVICE_IL_VERSION, "SPIR-V_1.3"))
    snprintf(device->arch, sizeof device->arch, "subgroups");
  cl->rounds_division =
      property(cl, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

// PoCL 7 repeats a load after a barrier instead of keeping its value (swap_across_barrier.c), and
// garbles some loops by adding barriers to them. Only the environment turns these off. Its other
// method, cbs, is no way out. (private_array_across_barriers.c)
static void avoid_driver_faults(const struct opencl *cl) {
  if (!lists(cl, CL_DEVICE_VERSION, "PoCL"))
    return;
  setenv("POCL_PREGION_VALUE_REMAT", "0", false);
  setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", false);
}

static devk_error *open_device(devk_device *device, unsigned index) {
  struct opencl *cl = device->state = calloc(1, sizeof *cl);
  devk_error *error = cl ? find_loader(cl) : out_of_memory();
  if (error || (error = find_device(cl, index)))
    return error;
  read_limits(cl, device);
  avoid_driver_faults(cl);
  cl_int result;
  cl->context = cl->clCreateContext(NULL, 1, &cl->device, NULL, NULL, &result);
  if (cl->context)
    cl->queue = cl->clCreateCommandQueueWithProperties(cl->context, cl->device, NULL, &result);
  return opencl_check(result, "cannot open the device");
}

static void close_device(devk_device *device) {
  struct opencl *cl = device->state;
  if (cl && cl->queue)
    cl->clReleaseCommandQueue(cl->queue);
  if (cl && cl->context)
    cl->clReleaseContext(cl->context);
  free(cl);
}

static devk_error *allocate(devk_device *device, struct allocation *allocation) {
  struct opencl *cl = device->state;
  // The spare bytes let a narrow atomic reach the whole word that it lies in.
  if (allocation->size < SIZE_MAX - sizeof(cl_uint))
    allocation->address =
        cl->clSVMAlloc(cl->context, CL_MEM_READ_WRITE, allocation->size + sizeof(cl_uint), 0);
  return allocation->address ? NULL
                             : runtime_error(DEVK_ERROR_MEMORY, "opencl: cannot allocate %zu bytes",
                                             allocation->size);
}

static void release(devk_device *device, struct allocation *allocation) {
  struct opencl *cl = device->state;
  cl->clFinish(cl->queue);
  cl->clSVMFree(cl->context, allocation->address);
}

static devk_error *copy(devk_device *device, void *to, const void *from, size_t size,
                        bool to_host) {
  struct opencl *cl = device->state;
  devk_error *error = opencl_synchronize(device);
  if (error || !size)
    return error;
  if (!find_allocation(device, to_host ? from : to))
    return opencl_copy_variable(device, to, from, size, to_host);
  return opencl_check(cl->clEnqueueSVMMemcpy(cl->queue, CL_TRUE, to, from, size, 0, NULL, NULL),
                      "cannot copy");
}

static devk_error *copy_to_device(devk_device *device, void *to, const void *from, size_t size) {
  return copy(device, to, from, size, false);
}

static devk_error *copy_to_host(devk_device *device, void *to, const void *from, size_t size) {
  return copy(device, to, from, size, true);
}

static unsigned rank(const devk_device *device, const devk_image *image) {
  if (!image->arch || strcmp(image->arch, "subgroups") != 0)
    return 1;
  return *device->arch ? 2 : 0;
}

const struct backend opencl_backend = {
    .name = "opencl",
    .target = "spirv",
    .open = open_device,
    .close = close_device,
    .load = opencl_load,
    .unload = opencl_unload,
    .find_function = opencl_find_function,
    .find_global = opencl_find_global,
    .alloc = allocate,
    .free = release,
    .copy_to_device = copy_to_device,
    .copy_to_host = copy_to_host,
    .launch = opencl_launch,
    .synchronize = opencl_synchronize,
    .rank = rank,
};

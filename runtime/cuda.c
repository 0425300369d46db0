// NVIDIA GPUs, through the driver API. The device's primary context is used, so addresses are
// shared with the CUDA runtime and its libraries; it is current only during a call.
#include "runtime/backend.h"
#include "runtime/cuda_driver.h"
#include "support/text.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  OLDEST_ARCH = 75,  // what devk compiles for by default
  NEWEST_ARCH = 121, // a later GPU runs this one's PTX
  SHARED_WITHOUT_ASKING = 48 << 10,
};

struct cuda {
#define DECLARE(name, ...) int (*name)(__VA_ARGS__);
  CUDA_FUNCTIONS(DECLARE)
  int gpu;
  unsigned capability; // 90 for sm_90
  void *context, *started, *stopped;
};

// After one of these, the driver fails every call in the process with the same result.
static bool is_sticky(int result) {
  return result == CUDA_ERROR_ILLEGAL_ADDRESS || result == CUDA_ERROR_LAUNCH_TIMEOUT ||
         result == CUDA_ERROR_ASSERT ||
         (result >= CUDA_ERROR_HARDWARE_STACK_ERROR && result <= CUDA_ERROR_LAUNCH_FAILED);
}

static devk_error *describe(const struct cuda *cuda, int result, devk_error_code code,
                            const char *doing, const char *more) {
  const char *name = NULL, *meaning = NULL;
  cuda->cuGetErrorName(result, &name);
  cuda->cuGetErrorString(result, &meaning);
  return runtime_error(code, "cuda: %s: %s (%s)%s%s", doing, meaning ? meaning : "unknown error",
                       name ? name : "no name", *more ? "; " : "", more);
}

static devk_error *check(const struct cuda *cuda, int result, const char *doing) {
  if (!result)
    return NULL;
  if (is_sticky(result))
    return describe(cuda, result, DEVK_ERROR_KERNEL, "a kernel failed",
                    "the GPU is unusable until the process ends");
  return describe(cuda, result,
                  result == CUDA_ERROR_OUT_OF_MEMORY ? DEVK_ERROR_MEMORY : DEVK_ERROR_DRIVER, doing,
                  "");
}

// The driver is never unloaded: it keeps threads of its own.
static devk_error *find_driver(struct cuda *cuda) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!driver)
    return runtime_error(DEVK_ERROR_UNAVAILABLE, "cuda: no NVIDIA driver is installed (%s)",
                         dlerror());
#define LOCATE(name, ...) {#name, (void **)&cuda->name},
  const struct {
    const char *name;
    void **slot;
  } functions[] = {CUDA_FUNCTIONS(LOCATE)};
  for (size_t i = 0; i < COUNT(functions); i++)
    if (!(*functions[i].slot = dlsym(driver, functions[i].name)))
      return runtime_error(DEVK_ERROR_UNAVAILABLE, "cuda: the driver is too old: it lacks %s",
                           functions[i].name);
  return NULL;
}

static devk_error *find_gpu(struct cuda *cuda, unsigned index) {
  int count = 0, result = cuda->cuInit(0);
  if (result || (result = cuda->cuDeviceGetCount(&count)))
    return describe(cuda, result, DEVK_ERROR_UNAVAILABLE, "there is no usable GPU", "");
  if (index >= (unsigned)count)
    return runtime_error(DEVK_ERROR_UNAVAILABLE, "cuda: there is no GPU %u; the driver has %d",
                         index, count);
  return check(cuda, cuda->cuDeviceGet(&cuda->gpu, (int)index), "cannot find the GPU");
}

static unsigned attribute(const struct cuda *cuda, int which) {
  int value = 0;
  cuda->cuDeviceGetAttribute(&value, which, cuda->gpu);
  return (unsigned)value;
}

static void read_limits(struct cuda *cuda, devk_device *device) {
  cuda->cuDeviceGetName(device->name, sizeof device->name, cuda->gpu);
  cuda->capability = attribute(cuda, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10 +
                     attribute(cuda, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  snprintf(device->arch, sizeof device->arch, "sm_%u",
           cuda->capability < NEWEST_ARCH ? cuda->capability : NEWEST_ARCH);
  devk_device_info *info = &device->info;
  info->max_threads = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  info->max_shared_bytes = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  for (int axis = 0; axis < 3; axis++) {
    info->max_block[axis] = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + axis);
    info->max_grid[axis] = attribute(cuda, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + axis);
  }
}

static devk_error *open_gpu(devk_device *device, unsigned index) {
  struct cuda *cuda = device->state = calloc(1, sizeof *cuda);
  devk_error *error = cuda ? find_driver(cuda) : out_of_memory();
  if (error || (error = find_gpu(cuda, index)))
    return error;
  read_limits(cuda, device);
  return check(cuda, cuda->cuDevicePrimaryCtxRetain(&cuda->context, cuda->gpu),
               "cannot open the GPU");
}

static void enter(devk_device *device) {
  struct cuda *cuda = device->state;
  cuda->cuCtxPushCurrent_v2(cuda->context);
}

static void leave(devk_device *device) {
  void *popped;
  ((struct cuda *)device->state)->cuCtxPopCurrent_v2(&popped);
}

static void close_gpu(devk_device *device) {
  struct cuda *cuda = device->state;
  if (cuda && cuda->context) {
    enter(device);
    if (cuda->started)
      cuda->cuEventDestroy_v2(cuda->started);
    if (cuda->stopped)
      cuda->cuEventDestroy_v2(cuda->stopped);
    leave(device);
    cuda->cuDevicePrimaryCtxRelease_v2(cuda->gpu);
  }
  free(cuda);
}

// PTX runs on its own and any later GPU. A cubin, or an "f" architecture, stays within its major
// version, and an "a" one runs on that GPU alone. A cubin is preferred, since it needs no JIT.
static unsigned rank(const devk_device *device, const devk_image *image) {
  unsigned have = ((struct cuda *)device->state)->capability, need = OLDEST_ARCH;
  char *suffix = "";
  if (image->arch && starts_with(image->arch, "sm_"))
    need = (unsigned)strtoul(image->arch + strlen("sm_"), &suffix, 10);
  bool is_cubin = image->size >= 4 && memcmp(image->code, "\177ELF", 4) == 0;
  if (need > have || (*suffix == 'a' && need != have) ||
      ((is_cubin || *suffix == 'f') && need / 10 != have / 10))
    return 0;
  return need * 4 + (*suffix ? 2 : 0) + is_cubin;
}

static devk_error *load(devk_module *module, const char *code, size_t size) {
  (void)size;
  struct cuda *cuda = module->device->state;
  char log[8192] = "";
  int options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)(sizeof log - 1)};
  int result = cuda->cuModuleLoadDataEx(&module->state, code, COUNT(options), options, values);
  if (!result || is_sticky(result))
    return check(cuda, result, "");
  return describe(cuda, result, DEVK_ERROR_DRIVER, "cannot load the module",
                  result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION
                      ? "update the driver, or compile for an older --arch"
                      : log);
}

static void unload(devk_module *module) {
  struct cuda *cuda = module->device->state;
  cuda->cuCtxSynchronize();
  cuda->cuModuleUnload(module->state);
}

static devk_error *find_function(devk_function *function, const char *symbol) {
  struct cuda *cuda = function->module->device->state;
  int threads = 0, shared = 0;
  int result = cuda->cuModuleGetFunction(&function->state, function->module->state, symbol);
  if (result == CUDA_ERROR_NOT_FOUND)
    return no_symbol_error("kernel", symbol);
  void *handle = function->state;
  if (!result)
    result = cuda->cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, handle);
  if (!result)
    result = cuda->cuFuncGetAttribute(&shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, handle);
  function->max_threads = (unsigned)threads;
  function->static_shared_bytes = (size_t)shared;
  return check(cuda, result, "cannot load the kernel");
}

static devk_error *find_global(devk_module *module, const char *name, void **address,
                               size_t *size) {
  struct cuda *cuda = module->device->state;
  cuda_address found = 0;
  int result = cuda->cuModuleGetGlobal_v2(&found, size, module->state, name);
  *address = (void *)found;
  return result == CUDA_ERROR_NOT_FOUND ? no_symbol_error("global", name)
                                        : check(cuda, result, "cannot find the global");
}

// The driver refuses a size of 0.
static devk_error *allocate(devk_device *device, struct allocation *allocation) {
  struct cuda *cuda = device->state;
  cuda_address address = 0;
  int result = cuda->cuMemAlloc_v2(&address, allocation->size ? allocation->size : 1);
  allocation->address = (char *)address;
  return check(cuda, result, "cannot allocate");
}

static void release(devk_device *device, struct allocation *allocation) {
  ((struct cuda *)device->state)->cuMemFree_v2((cuda_address)allocation->address);
}

static devk_error *copy_to_device(devk_device *device, void *to, const void *from, size_t size) {
  struct cuda *cuda = device->state;
  return check(cuda, cuda->cuMemcpyHtoD_v2((cuda_address)to, from, size), "cannot copy");
}

static devk_error *copy_to_host(devk_device *device, void *to, const void *from, size_t size) {
  struct cuda *cuda = device->state;
  return check(cuda, cuda->cuMemcpyDtoH_v2(to, (cuda_address)from, size), "cannot copy");
}

static devk_error *launch(devk_function *function, const devk_shape *shape, const devk_arg *args,
                          size_t count) {
  struct cuda *cuda = function->module->device->state;
  void **values = (void **)calloc(count + 1, sizeof *values);
  if (!values)
    return out_of_memory();
  for (size_t i = 0; i < count; i++)
    values[i] = (void *)args[i].value;
  int result = 0;
  if (shape->shared_bytes + function->static_shared_bytes > SHARED_WITHOUT_ASKING)
    result = cuda->cuFuncSetAttribute(
        function->state, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)shape->shared_bytes);
  if (!result)
    result = cuda->cuLaunchKernel(function->state, shape->grid[0], shape->grid[1], shape->grid[2],
                                  shape->block[0], shape->block[1], shape->block[2],
                                  (unsigned)shape->shared_bytes, NULL, values, NULL);
  free((void *)values);
  return check(cuda, result, "cannot launch");
}

static devk_error *synchronize(devk_device *device) {
  struct cuda *cuda = device->state;
  return check(cuda, cuda->cuCtxSynchronize(), "cannot wait for the GPU");
}

static int record(const struct cuda *cuda, void **event) {
  int result = *event ? 0 : cuda->cuEventCreate(event, 0);
  return result ? result : cuda->cuEventRecord(*event, NULL);
}

static devk_error *start_timer(devk_device *device) {
  struct cuda *cuda = device->state;
  return check(cuda, record(cuda, &cuda->started), "cannot start the timer");
}

static devk_error *stop_timer(devk_device *device, double *milliseconds) {
  struct cuda *cuda = device->state;
  float elapsed = 0;
  int result = record(cuda, &cuda->stopped);
  if (!result && !(result = cuda->cuEventSynchronize(cuda->stopped)))
    result = cuda->cuEventElapsedTime(&elapsed, cuda->started, cuda->stopped);
  *milliseconds = elapsed;
  return check(cuda, result, "cannot stop the timer");
}

const struct backend cuda_backend = {
    .name = "cuda",
    .target = "nvptx",
    .open = open_gpu,
    .close = close_gpu,
    .load = load,
    .unload = unload,
    .find_function = find_function,
    .find_global = find_global,
    .alloc = allocate,
    .free = release,
    .copy_to_device = copy_to_device,
    .copy_to_host = copy_to_host,
    .launch = launch,
    .synchronize = synchronize,
    .rank = rank,
    .enter = enter,
    .leave = leave,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
};

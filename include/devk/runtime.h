/* libdevk-runtime: load what devk compiled and launch it. It holds no compiler, and finds a
 * vendor's driver only when a device is opened, so a program that links it starts anywhere.
 *
 * Errors: a function that can fail returns null on success, and otherwise an error that the caller
 * destroys. The library never exits or aborts, and changes no signal handler.
 *
 * Threads: any thread may use a device; calls on one device take turns. Lifetimes: a device owns
 * its memory and modules, and a module its functions. No call keeps a pointer to its arguments. */
#ifndef DEVK_RUNTIME_H
#define DEVK_RUNTIME_H

#include <devk/kernel.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct devk_device devk_device;
typedef struct devk_module devk_module;
typedef struct devk_function devk_function;

typedef enum {
  DEVK_ERROR_UNAVAILABLE = 1, /* there is no such driver or device */
  DEVK_ERROR_INVALID,         /* the call's arguments are wrong, or beyond the device's limits */
  DEVK_ERROR_NOT_FOUND,       /* no such kernel, global or file, or no image for the device */
  DEVK_ERROR_MEMORY,
  DEVK_ERROR_KERNEL, /* a kernel trapped, faulted or failed a check */
  DEVK_ERROR_DRIVER, /* anything else that the driver reported */
} devk_error_code;

typedef struct {
  devk_error_code code;
  const char *message;
} devk_error;

/* Null is allowed. */
void devk_error_destroy(devk_error *error);

/* One build of a module, with the --target and --arch that it was compiled for. */
typedef struct {
  const char *target;
  const char *arch; /* null or empty for the target's default */
  const void *code;
  size_t size;
} devk_image;

typedef struct {
  const char *kind;          /* "cuda", "opencl" or "cpu" */
  const char *target, *arch; /* what to compile for; `arch` is empty if there is no choice */
  const char *name;          /* such as "NVIDIA H100" */
  unsigned max_threads;      /* in one block */
  unsigned max_block[3], max_grid[3];
  size_t max_shared_bytes; /* in one block, static and dynamic together */
} devk_device_info;

/* The kinds of device, the most preferred first. Returns null past the last. */
const char *devk_device_kind(size_t index);
/* `name` is a kind, or a kind and a number from 0, such as "cuda:1". */
devk_error *devk_device_open(const char *name, devk_device **device);
/* Opens the first device that is present and can run one of the images. If the environment sets
 * DEVK_DEVICE, only the device of that name is tried. */
devk_error *devk_device_open_for(const devk_image *images, size_t count, devk_device **device);
/* Waits for the device, and frees its memory and modules. Null is allowed. */
void devk_device_close(devk_device *device);
const devk_device_info *devk_device_describe(const devk_device *device);
/* The image that suits the device best, or null if it can run none. */
const devk_image *devk_device_pick(const devk_device *device, const devk_image *images,
                                   size_t count);

/* `kernels` describes what the code holds. It may be null: kernels are then found by symbol, and
 * their arguments are checked only as far as the code itself describes them. */
devk_error *devk_module_load(devk_device *device, const void *code, size_t size,
                             const devk_kernel *kernels, size_t kernel_count, devk_module **module);
devk_error *devk_module_load_file(devk_device *device, const char *path, const devk_kernel *kernels,
                                  size_t kernel_count, devk_module **module);
/* Loads the image that devk_device_pick chooses. */
devk_error *devk_module_load_best(devk_device *device, const devk_image *images, size_t image_count,
                                  const devk_kernel *kernels, size_t kernel_count,
                                  devk_module **module);
/* Null is allowed. */
void devk_module_unload(devk_module *module);
/* Finds a kernel by its name in the source. Asking again is cheap and gives the same function. */
devk_error *devk_module_function(devk_module *module, const char *name, devk_function **function);
/* Finds a variable's device address, for the copy functions. `size` may be null. */
devk_error *devk_module_global(devk_module *module, const char *name, void **address, size_t *size);

/* A device address: pass it to kernels and add offsets to it, but read it only by copying. */
devk_error *devk_alloc(devk_device *device, size_t size, void **address);
/* Null is allowed. */
devk_error *devk_free(devk_device *device, void *address);
/* A copy waits for the launches before it, and its host memory is free again when it returns. */
devk_error *devk_copy_to_device(devk_device *device, void *to, const void *from, size_t size);
devk_error *devk_copy_to_host(devk_device *device, void *to, const void *from, size_t size);

/* A Y or Z of 0 means 1, so {{blocks}, {threads}} is a launch in one dimension. */
typedef struct {
  unsigned grid[3];    /* in blocks */
  unsigned block[3];   /* in threads */
  size_t shared_bytes; /* dynamic shared memory for each block */
} devk_shape;

typedef struct {
  const void *value;
  size_t size;
} devk_arg;

/* The initializer of a devk_arg for a variable. */
#define DEVK_ARG(variable) {&(variable), sizeof(variable)}

/* Takes one argument for each parameter whose size is not 0. If the module has descriptions,
 * `shared_bytes` is raised to what the local parameters need. Launches run in order. One may return
 * before its kernel ends, so a kernel's failure may come from a later call. */
devk_error *devk_launch(devk_function *function, const devk_shape *shape, const devk_arg *args,
                        size_t count);
devk_error *devk_synchronize(devk_device *device);

/* Measures the launches between the two calls, by the device's own clock if it has one. Stopping
 * waits for them. */
devk_error *devk_timer_start(devk_device *device);
devk_error *devk_timer_stop(devk_device *device, double *milliseconds);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

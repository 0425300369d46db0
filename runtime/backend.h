// A kind of device is one constant struct, listed in device.c. The rest of the runtime checks the
// arguments, owns the objects and holds the device's lock before it calls any of the hooks.
#pragma once

#include "support/arena.h"
#include "support/binding.h"

#include <devk/runtime.h>
#include <pthread.h>
#include <stdbool.h>

struct allocation {
  struct allocation *next;
  char *address;
  size_t size;
  void *state; // the backend's own, here and below
};

struct devk_device {
  const struct backend *backend;
  devk_device_info info;
  char name[256], arch[32]; // what `info` points to
  pthread_mutex_t lock;
  struct allocation *allocations;
  devk_module *modules;
  bool timing;
  double timer_started;
  void *state;
};

struct devk_module {
  devk_module *next;
  devk_device *device;
  struct arena arena; // holds the descriptions
  devk_kernel *kernels;
  size_t kernel_count;
  devk_function *functions;
  void *state;
};

struct devk_function {
  devk_function *next;
  devk_module *module;
  const devk_kernel *kernel; // null if the module came without descriptions
  unsigned max_threads;      // the backend may lower this from the device's limit
  size_t static_shared_bytes;
  struct binding *bindings;
  size_t binding_count;
  void *state;
  char name[];
};

struct backend {
  const char *name, *target;
  // Sets the device's state, name, arch and limits. `close` follows even if it fails.
  devk_error *(*open)(devk_device *device, unsigned index);
  void (*close)(devk_device *device);
  // A NUL byte follows the code, which is freed once the call returns.
  devk_error *(*load)(devk_module *module, const char *code, size_t size);
  // Also releases the states of module->functions.
  void (*unload)(devk_module *module);
  devk_error *(*find_function)(devk_function *function, const char *symbol);
  devk_error *(*find_global)(devk_module *module, const char *name, void **address, size_t *size);
  // Sets the address from the size, which may be 0. No two allocations get the same address.
  devk_error *(*alloc)(devk_device *device, struct allocation *allocation);
  void (*free)(devk_device *device, struct allocation *allocation);
  devk_error *(*copy_to_device)(devk_device *device, void *to, const void *from, size_t size);
  devk_error *(*copy_to_host)(devk_device *device, void *to, const void *from, size_t size);
  // The shape holds no 0 and is within the limits.
  devk_error *(*launch)(devk_function *function, const devk_shape *shape, const devk_arg *args,
                        size_t count);
  devk_error *(*synchronize)(devk_device *device);

  // These may be null.
  // How well an image of the right target suits: the higher the better, and 0 if it cannot run.
  unsigned (*rank)(const devk_device *device, const devk_image *image);
  // Called around every hook but `open`, `close` and `rank`.
  void (*enter)(devk_device *device);
  void (*leave)(devk_device *device);
  // Without these, the host's clock is read after synchronizing.
  devk_error *(*start_timer)(devk_device *device);
  devk_error *(*stop_timer)(devk_device *device, double *milliseconds);
};

// error.c
[[gnu::format(printf, 2, 3), gnu::returns_nonnull]] devk_error *
runtime_error(devk_error_code code, const char *format, ...);
[[gnu::returns_nonnull]] devk_error *out_of_memory(void);
devk_error *no_image_error(const devk_device *device);
// `what` is "kernel" or "global".
devk_error *no_symbol_error(const char *what, const char *name);

// device.c: take and release the device's lock. `error` is passed through.
void device_enter(devk_device *device);
devk_error *device_leave(devk_device *device, devk_error *error);

// bindings.c: the values that --bind compiled into a kernel. Reading needs the device's lock.
devk_error *read_bindings(devk_function *function, const char *symbol);
devk_error *check_bindings(const devk_function *function, const devk_arg *args, size_t count);

// memory.c: the allocation that holds the address or ends at it, or null.
struct allocation *find_allocation(const devk_device *device, const void *address);

// Modules, with their own copy of the kernel descriptions, and the functions found in them.
#include "runtime/backend.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>

// Only what a launch needs is kept.
static devk_kernel copy_kernel(struct arena *arena, const devk_kernel *kernel) {
  devk_kernel copy = {.name = arena_string(arena, kernel->name),
                      .symbol = arena_string(arena, kernel->symbol ? kernel->symbol : kernel->name),
                      .params = NEW(arena, devk_param, kernel->param_count),
                      .param_count = kernel->param_count};
  memcpy(copy.block, kernel->block, sizeof copy.block);
  for (size_t i = 0; i < kernel->param_count; i++) {
    devk_param *param = &copy.params[i];
    *param = kernel->params[i];
    param->name = arena_string(arena, param->name ? param->name : "");
    param->type = arena_string(arena, param->type ? param->type : "");
  }
  return copy;
}

static bool copy_kernels(devk_module *module, const devk_kernel *kernels, size_t count) {
  jmp_buf failure;
  module->arena.out_of_memory = &failure;
  bool failed = setjmp(failure);
  if (!failed) {
    module->kernels = NEW(&module->arena, devk_kernel, count);
    for (size_t i = 0; i < count; i++)
      module->kernels[module->kernel_count++] = copy_kernel(&module->arena, &kernels[i]);
  }
  module->arena.out_of_memory = NULL;
  return !failed;
}

static void discard(devk_module *module) {
  while (module->functions) {
    devk_function *function = module->functions;
    module->functions = function->next;
    free(function->bindings);
    free(function);
  }
  arena_free(&module->arena);
  free(module);
}

// The copy is aligned and ends in a NUL byte, which drivers need and embedded images may lack.
static devk_error *load_copy(devk_module *module, const void *code, size_t size) {
  char *copy = malloc(size + 1);
  if (!copy)
    return out_of_memory();
  memcpy(copy, code, size);
  copy[size] = 0;
  devk_device *device = module->device;
  device_enter(device);
  devk_error *error = device->backend->load(module, copy, size);
  free(copy);
  if (!error) {
    module->next = device->modules;
    device->modules = module;
  }
  return device_leave(device, error);
}

devk_error *devk_module_load(devk_device *device, const void *code, size_t size,
                             const devk_kernel *kernels, size_t kernel_count, devk_module **out) {
  *out = NULL;
  if (!code || !size)
    return runtime_error(DEVK_ERROR_INVALID, "the module's code is empty");
  devk_module *module = calloc(1, sizeof *module);
  if (!module)
    return out_of_memory();
  module->device = device;
  devk_error *error = !kernels || copy_kernels(module, kernels, kernel_count)
                          ? load_copy(module, code, size)
                          : out_of_memory();
  if (error)
    discard(module);
  else
    *out = module;
  return error;
}

static devk_error *read_code(struct arena *arena, const char *path, struct text *code) {
  jmp_buf failure;
  arena->out_of_memory = &failure;
  devk_error *volatile error = out_of_memory();
  if (!setjmp(failure))
    error = read_file(arena, path, code)
                ? NULL
                : runtime_error(DEVK_ERROR_NOT_FOUND, "cannot read '%s': %m", path);
  arena->out_of_memory = NULL;
  return error;
}

devk_error *devk_module_load_file(devk_device *device, const char *path, const devk_kernel *kernels,
                                  size_t kernel_count, devk_module **module) {
  *module = NULL;
  struct arena arena = {0};
  struct text code = {0};
  devk_error *error = read_code(&arena, path, &code);
  if (!error)
    error = devk_module_load(device, code.data, code.size, kernels, kernel_count, module);
  arena_free(&arena);
  return error;
}

devk_error *devk_module_load_best(devk_device *device, const devk_image *images, size_t image_count,
                                  const devk_kernel *kernels, size_t kernel_count,
                                  devk_module **module) {
  *module = NULL;
  const devk_image *image = devk_device_pick(device, images, image_count);
  if (!image)
    return no_image_error(device);
  return devk_module_load(device, image->code, image->size, kernels, kernel_count, module);
}

void devk_module_unload(devk_module *module) {
  if (!module)
    return;
  devk_device *device = module->device;
  device_enter(device);
  devk_module **link = &device->modules;
  while (*link != module)
    link = &(*link)->next;
  *link = module->next;
  device->backend->unload(module);
  device_leave(device, NULL);
  discard(module);
}

static const devk_kernel *find_kernel(const devk_module *module, const char *name) {
  for (size_t i = 0; i < module->kernel_count; i++)
    if (equals(module->kernels[i].name, name))
      return &module->kernels[i];
  return NULL;
}

static devk_error *add_function(devk_module *module, const char *name, devk_function **out) {
  const devk_kernel *kernel = find_kernel(module, name);
  if (module->kernel_count && !kernel)
    return no_symbol_error("kernel", name);
  size_t name_size = strlen(name) + 1;
  devk_function *function = calloc(1, sizeof *function + name_size);
  if (!function)
    return out_of_memory();
  *function = (devk_function){.next = module->functions,
                              .module = module,
                              .kernel = kernel,
                              .max_threads = module->device->info.max_threads};
  memcpy(function->name, name, name_size);
  const char *symbol = kernel ? kernel->symbol : name;
  devk_error *error = read_bindings(function, symbol);
  if (!error && !(error = module->device->backend->find_function(function, symbol))) {
    *out = module->functions = function;
    return NULL;
  }
  free(function->bindings);
  free(function);
  return error;
}

devk_error *devk_module_function(devk_module *module, const char *name, devk_function **function) {
  device_enter(module->device);
  *function = module->functions;
  while (*function && !equals((*function)->name, name))
    *function = (*function)->next;
  return device_leave(module->device, *function ? NULL : add_function(module, name, function));
}

devk_error *devk_module_global(devk_module *module, const char *name, void **address,
                               size_t *size) {
  size_t unwanted;
  *address = NULL;
  devk_device *device = module->device;
  device_enter(device);
  return device_leave(device,
                      device->backend->find_global(module, name, address, size ? size : &unwanted));
}

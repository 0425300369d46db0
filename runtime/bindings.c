// A kernel built with --bind ignores some arguments, so a launch with other values is refused.
#include "runtime/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

devk_error *read_bindings(devk_function *function, const char *symbol) {
  devk_device *device = function->module->device;
  char *name;
  if (asprintf(&name, BINDINGS_PREFIX "%s", symbol) < 0)
    return out_of_memory();
  void *address;
  size_t size;
  devk_error *error = device->backend->find_global(function->module, name, &address, &size);
  free(name);
  if (error && error->code == DEVK_ERROR_NOT_FOUND) {
    devk_error_destroy(error);
    return NULL;
  }
  if (error)
    return error;
  if (!(function->bindings = malloc(size)))
    return out_of_memory();
  function->binding_count = size / sizeof(struct binding);
  return device->backend->copy_to_host(device, function->bindings, address, size);
}

devk_error *check_bindings(const devk_function *function, const devk_arg *args, size_t count) {
  for (size_t i = 0; i < function->binding_count; i++) {
    const struct binding *bound = &function->bindings[i];
    if (bound->slot >= count || args[bound->slot].size != bound->size ||
        memcmp(args[bound->slot].value, bound->value, bound->size) != 0)
      return runtime_error(DEVK_ERROR_INVALID,
                           "kernel '%s' was compiled with --bind %s, but is given another value",
                           function->name, bound->text);
  }
  return NULL;
}

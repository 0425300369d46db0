// An error and its message are one allocation.
#include "runtime/backend.h"

#include <stdio.h>
#include <stdlib.h>

static const devk_error no_memory = {DEVK_ERROR_MEMORY, "the host is out of memory"};

devk_error *out_of_memory(void) { return (devk_error *)&no_memory; }

devk_error *runtime_error(devk_error_code code, const char *format, ...) {
  va_list measuring, printing;
  va_start(measuring, format);
  va_copy(printing, measuring);
  size_t size = (size_t)vsnprintf(NULL, 0, format, measuring) + 1;
  devk_error *error = malloc(sizeof *error + size);
  if (error) {
    *error = (devk_error){code, (char *)(error + 1)};
    vsnprintf((char *)(error + 1), size, format, printing);
  }
  va_end(printing);
  va_end(measuring);
  return error ? error : out_of_memory();
}

devk_error *no_image_error(const devk_device *device) {
  return runtime_error(DEVK_ERROR_NOT_FOUND, "no image suits '%s'; add one for --target %s%s%s",
                       device->name, device->info.target, *device->arch ? " --arch " : "",
                       device->arch);
}

devk_error *no_symbol_error(const char *what, const char *name) {
  return runtime_error(DEVK_ERROR_NOT_FOUND, "the module has no %s '%s'", what, name);
}

void devk_error_destroy(devk_error *error) {
  if (error != &no_memory)
    free(error);
}

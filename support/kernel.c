#include "support/kernel.h"

#include <string.h>

static const char *const spellings[] = {"device_kernel", "nvptx_kernel", "amdgpu_kernel",
                                        "spir_kernel",   "sycl_kernel",  "__kernel",
                                        "__global__"};

static bool spells(const char *spelling, const char *name, size_t length) {
  return strlen(spelling) == length && memcmp(spelling, name, length) == 0;
}

const char *kernel_spelling(const char *name, size_t length) {
  bool wrapped = length > 4 && starts_with(name, "__") && starts_with(name + length - 2, "__");
  for (size_t i = 0; i < COUNT(spellings); i++)
    if (spells(spellings[i], name, length) ||
        (wrapped && spells(spellings[i], name + 2, length - 4)))
      return spellings[i];
  return spells("__kernel__", name, length) ? "__kernel" : NULL;
}

size_t kernel_lay_out(devk_kernel *kernel) {
  size_t end = 0;
  for (size_t i = 0; i < kernel->param_count; i++) {
    devk_param *param = &kernel->params[i];
    param->offset = param->size ? (end + param->align - 1) & -param->align : end;
    end = param->offset + param->size;
  }
  return end;
}

struct place kernel_place(const devk_kernel *kernel) {
  return (struct place){kernel->file, kernel->line, kernel->column};
}

void make_local(devk_param *param) {
  param->kind = DEVK_KIND_LOCAL;
  param->size = param->align = sizeof(size_t);
}

/* What the headers that devk generates have in common. Nothing here is for direct use. */
#ifndef DEVK_LAUNCH_H
#define DEVK_LAUNCH_H

#include <devk/runtime.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
#define DEVK_STATIC_ASSERT static_assert
#define DEVK_NULL nullptr
#define DEVK_DEFINE extern "C"
#else
#define DEVK_STATIC_ASSERT _Static_assert
#define DEVK_NULL NULL
#define DEVK_DEFINE
#endif

#define DEVK_CHECK_SIZE(type, size)                                                                \
  DEVK_STATIC_ASSERT(sizeof(type) == (size), #type " has a size of " #size " on the device")
#define DEVK_CHECK_OFFSET(type, field, offset)                                                     \
  DEVK_STATIC_ASSERT(offsetof(type, field) == (offset),                                            \
                     #field " in " #type " has an offset of " #offset " on the device")
#define DEVK_CHECK_FIELD_SIZE(type, field, size)                                                   \
  DEVK_STATIC_ASSERT(sizeof(((type *)0)->field) == (size),                                         \
                     #field " in " #type " has a size of " #size " on the device")

/* Every translation unit may define an image. The program uses one copy, and GNU ld and gold drop
 * the others. */
#define DEVK_SECTION(name) __attribute__((section(".gnu.linkonce.r." #name)))
#define DEVK_IMAGE DEVK_DEFINE __attribute__((weak, visibility("hidden"), aligned(16)))

/* Older C compilers only warn about an argument of the wrong type. */
/* clang-format off */
#define DEVK_STRICT_CALL(call)                                                                     \
  __extension__({                                                                                  \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic error \"-Wincompatible-pointer-types\"")                               \
    _Pragma("GCC diagnostic error \"-Wint-conversion\"")                                           \
    devk_error *devk_launch_error = call;                                                          \
    _Pragma("GCC diagnostic pop")                                                                  \
    devk_launch_error;                                                                             \
  })
/* clang-format on */

static inline devk_error *devk_launch_by_name(devk_module *module, const char *name,
                                              devk_shape shape, const devk_arg *args,
                                              size_t count) {
  devk_function *function;
  devk_error *error = devk_module_function(module, name, &function);
  return error ? error : devk_launch(function, &shape, args, count);
}

/* `kernels` holds `kernel_count` descriptions for each image, because symbols differ by target. */
static inline devk_error *devk_load_described(devk_device *device, const devk_image *images,
                                              size_t image_count, const devk_kernel *kernels,
                                              size_t kernel_count, devk_module **module) {
  const devk_image *best = devk_device_pick(device, images, image_count);
  for (const devk_image *image = images; best && image != best; image++)
    kernels += kernel_count;
  return devk_module_load_best(device, images, image_count, kernels, kernel_count, module);
}

#endif

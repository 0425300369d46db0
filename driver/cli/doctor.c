// devk doctor: tries each target, tool and device, and says how to get what is missing.
#include "driver/cli/cli.h"
#include "support/toolkit.h"

#include <devk/runtime.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_line(const char *name, bool found, const char *detail) {
  printf("  %-10s %-8s %.*s\n", name, found ? "ok" : "missing", (int)strcspn(detail, "\n"), detail);
}

static void print_advice(const char *advice) { printf("  %-10s %-8s %s\n", "", "", advice); }

// The probe needs Clang's headers, devk's headers and the device library.
static bool check_target(devk_compiler *compiler, const char *target, const char *purpose) {
  static const devk_source probe = {"probe.c",
                                    "#include <math.h>\n#include <stddef.h>\n"
                                    "[[clang::device_kernel]] void k(float *p) { *p = expf(*p); }",
                                    0};
  const char *options[] = {"--no-cache", "--target", target};
  devk_result *result = devk_compile(compiler, &probe, 1, options, COUNT(options));
  bool works = devk_result_ok(result);
  print_line(target, works, works ? purpose : devk_result_log(result));
  if (!works)
    print_advice("every target is part of devk, so install devk and its dependencies again");
  devk_result_destroy(result);
  return works;
}

static bool check_targets(void) {
  static const char *const targets[][2] = {{"nvptx", "PTX for NVIDIA GPUs"},
                                           {"amdgpu", "code objects for AMD GPUs"},
                                           {"spirv", "SPIR-V for OpenCL"},
                                           {"cpu", "shared objects for this processor"}};
  devk_compiler *compiler = devk_compiler_create();
  bool all = true;
  puts("\nTargets");
  for (size_t i = 0; i < COUNT(targets); i++)
    all &= check_target(compiler, targets[i][0], targets[i][1]);
  devk_compiler_destroy(compiler);
  return all;
}

static void check_tools(struct arena *arena) {
  const char *libdevice = toolkit_path(arena, LIBDEVICE);
  const struct {
    const char *name, *path, *purpose;
  } tools[] = {
      {"ptxas", find_tool(arena, "ptxas"), "for cubins, fatbins and most of 'devk report'"},
      {"fatbinary", find_tool(arena, "fatbinary"), "for fatbins"},
      {"libdevice", access(libdevice, R_OK) == 0 ? libdevice : NULL, "for --math=libdevice"}};
  bool all = true;
  puts("\nOptional tools");
  for (size_t i = 0; i < COUNT(tools); i++) {
    print_line(tools[i].name, tools[i].path, tools[i].path ? tools[i].path : tools[i].purpose);
    all &= tools[i].path != NULL;
  }
  if (!all)
    print_advice(TOOLKIT_ADVICE);
}

static devk_error *print_device(struct arena *arena, const char *kind, unsigned number) {
  const char *name = number ? arena_format(arena, "%s:%u", kind, number) : kind;
  devk_device *device;
  devk_error *error = devk_device_open(name, &device);
  if (error)
    return error;
  const devk_device_info *info = devk_device_describe(device);
  print_line(
      name, true,
      arena_format(arena, "%s (--arch %s)", info->name, *info->arch ? info->arch : info->target));
  devk_device_close(device);
  return NULL;
}

static void check_devices(struct arena *arena, const char *kind) {
  enum { MOST_DEVICES = 64 };
  devk_error *error = NULL;
  unsigned found = 0;
  while (found < MOST_DEVICES && !(error = print_device(arena, kind, found)))
    found++;
  if (!found)
    print_line(kind, false, error->message);
  if (!found && equals(kind, "cuda"))
    print_advice("it takes an NVIDIA GPU and its driver, but no toolkit");
  if (!found && equals(kind, "opencl"))
    print_advice("install ocl-icd-libopencl1 and a driver that takes SPIR-V, such as conda-forge's "
                 "pocl-cpu");
  devk_error_destroy(error);
}

int doctor_command(struct arena *arena, char **words) {
  if (*words)
    return fail(DEVK_USAGE, "'doctor' takes no arguments");
  printf("devk %s\n", devk_version());
  bool healthy = check_targets();
  check_tools(arena);
  puts("\nDevices");
  for (size_t i = 0; devk_device_kind(i); i++)
    check_devices(arena, devk_device_kind(i));
  return healthy ? DEVK_OK : DEVK_FAULT;
}

// Runs cases on one open OpenCL device, since PoCL takes over a second to prepare each new one.
// A request is the bytes of a devk_shape and a line with a module's path. The answer is a line with
// the values of `out`, or an empty one. Errors, and what kernels print, go to standard error.
#include <devk/runtime.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { OUT_COUNT = 8, IN_COUNT = 64, SECONDS_ALLOWED = 120 };

struct buffers {
  unsigned long long out[OUT_COUNT];
  int in[IN_COUNT];
};

static devk_error *launch(devk_device *device, devk_module *module, const devk_shape *shape,
                          struct buffers *host, struct buffers *memory) {
  void *out = memory->out, *in = memory->in;
  devk_function *test;
  devk_error *error = devk_module_function(module, "test", &test);
  if (error || (error = devk_copy_to_device(device, memory, host, sizeof *host)) ||
      (error = devk_launch(test, shape, (devk_arg[]){DEVK_ARG(out), DEVK_ARG(in)}, 2)))
    return error;
  return devk_copy_to_host(device, host, memory, sizeof *host);
}

static void answer(int to, devk_device *device, void *memory, const char *path,
                   const devk_shape *shape) {
  struct buffers host = {};
  for (int i = 0; i < IN_COUNT; i++)
    host.in[i] = i + 1;
  devk_module *module;
  devk_error *error = devk_module_load_file(device, path, nullptr, 0, &module);
  if (error || (error = launch(device, module, shape, &host, memory)))
    fprintf(stderr, "%s\n", error->message);
  for (int i = 0; !error && i < OUT_COUNT; i++)
    dprintf(to, "%llu ", host.out[i]);
  devk_error_destroy(error);
  devk_module_unload(module);
  dprintf(to, "\n");
}

int main(void) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int answers = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  devk_device *device;
  void *memory;
  devk_error *error = devk_device_open("opencl", &device);
  if (error || (error = devk_alloc(device, sizeof(struct buffers), &memory))) {
    fprintf(stderr, "%s\n", error->message);
    return EXIT_FAILURE;
  }
  char path[4096];
  devk_shape shape;
  while (fread(&shape, sizeof shape, 1, stdin) == 1 && scanf("%4095[^\n]%*c", path) == 1) {
    alarm(SECONDS_ALLOWED);
    answer(answers, device, memory, path, &shape);
    alarm(0);
  }
  devk_device_close(device);
}

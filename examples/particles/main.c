// Drops particles on the best device that is present. DEVK_DEVICE=cpu chooses one.
#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000, BLOCK = 64, STEPS = 4 };

static void check(devk_error *error) {
  if (!error)
    return;
  fprintf(stderr, "particles: %s\n", error->message);
  exit(EXIT_FAILURE);
}

int main(void) {
  static struct particle particles[COUNT];
  for (int i = 0; i < COUNT; i++)
    particles[i].height = (float)i;

  devk_device *device;
  devk_module *module;
  void *memory;
  check(kernels_open(&device));
  check(kernels_load(device, &module));
  check(devk_alloc(device, sizeof particles, &memory));
  check(devk_copy_to_device(device, memory, particles, sizeof particles));

  devk_shape shape = {.grid = {(COUNT + BLOCK - 1) / BLOCK}, .block = {BLOCK}};
  struct world world = {.gravity = 10, .step = 0.5F};
  for (int i = 0; i < STEPS; i++)
    check(kernels_launch_fall(module, shape, memory, COUNT, world));

  check(devk_copy_to_host(device, particles, memory, sizeof particles));
  printf("%s: the last particle fell from %d to %g\n", devk_device_describe(device)->kind,
         COUNT - 1, particles[COUNT - 1].height);
  devk_device_close(device);
}

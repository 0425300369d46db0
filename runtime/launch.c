// Checks a launch against the kernel's description and the device's limits, and times launches.
#include "runtime/backend.h"
#include "support/clock.h"

#include <stdint.h>
#include <string.h>

static devk_error *check_arguments(const devk_kernel *kernel, const devk_arg *args, size_t count) {
  size_t slots = 0;
  for (size_t i = 0; i < kernel->param_count; i++)
    slots += kernel->params[i].size != 0;
  if (count != slots)
    return runtime_error(DEVK_ERROR_INVALID, "kernel '%s' takes %zu arguments, not %zu",
                         kernel->name, slots, count);
  for (size_t i = 0; i < kernel->param_count; i++) {
    const devk_param *param = &kernel->params[i];
    const devk_arg *arg = param->size ? args++ : NULL;
    if (arg && arg->size != param->size)
      return runtime_error(
          DEVK_ERROR_INVALID,
          "parameter '%s' of kernel '%s' is a '%s' of %zu bytes, but was given %zu", param->name,
          kernel->name, param->type, param->size, arg->size);
  }
  return NULL;
}

// A sum that overflows stays too large for any device.
static size_t local_bytes(const devk_kernel *kernel, const devk_arg *args) {
  size_t end = 0, size;
  for (size_t i = 0; i < kernel->param_count; args += kernel->params[i++].size != 0) {
    if (kernel->params[i].kind != DEVK_KIND_LOCAL)
      continue;
    memcpy(&size, args->value, sizeof size);
    if (size > UINT32_MAX)
      return size;
    end = ((end + DEVK_LOCAL_ALIGNMENT - 1) & -(size_t)DEVK_LOCAL_ALIGNMENT) + size;
  }
  return end;
}

// Also makes room in the shape for local parameters.
static devk_error *check_described(const devk_kernel *kernel, devk_shape *shape,
                                   const devk_arg *args, size_t count) {
  const unsigned *want = kernel->block, *got = shape->block;
  if (*want && memcmp(want, got, sizeof kernel->block) != 0)
    return runtime_error(DEVK_ERROR_INVALID,
                         "kernel '%s' requires a block of %u,%u,%u, not %u,%u,%u", kernel->name,
                         want[0], want[1], want[2], got[0], got[1], got[2]);
  devk_error *error = check_arguments(kernel, args, count);
  if (!error && local_bytes(kernel, args) > shape->shared_bytes)
    shape->shared_bytes = local_bytes(kernel, args);
  return error;
}

static devk_error *check_extent(const char *what, const unsigned *extent, const unsigned *most) {
  for (int axis = 0; axis < 3; axis++)
    if (!extent[axis] || extent[axis] > most[axis])
      return runtime_error(DEVK_ERROR_INVALID, "the %s's %c is %u, but must be from 1 to %u", what,
                           'X' + axis, extent[axis], most[axis]);
  return NULL;
}

static devk_error *check_shape(const devk_function *function, const devk_shape *shape) {
  const devk_device_info *info = &function->module->device->info;
  devk_error *error = check_extent("grid", shape->grid, info->max_grid);
  if (error || (error = check_extent("block", shape->block, info->max_block)))
    return error;
  size_t threads = (size_t)shape->block[0] * shape->block[1] * shape->block[2];
  if (threads > function->max_threads)
    return runtime_error(DEVK_ERROR_INVALID,
                         "a block of %zu threads is too large: kernel '%s' can have at most %u",
                         threads, function->name, function->max_threads);
  if (shape->shared_bytes > info->max_shared_bytes ||
      shape->shared_bytes + function->static_shared_bytes > info->max_shared_bytes)
    return runtime_error(DEVK_ERROR_INVALID,
                         "kernel '%s' asks for %zu bytes of dynamic and %zu of static shared "
                         "memory, but the device has %zu",
                         function->name, shape->shared_bytes, function->static_shared_bytes,
                         info->max_shared_bytes);
  return NULL;
}

devk_error *devk_launch(devk_function *function, const devk_shape *shape, const devk_arg *args,
                        size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!args[i].value)
      return runtime_error(DEVK_ERROR_INVALID, "argument %zu of kernel '%s' points to no value",
                           i + 1, function->name);
  devk_shape whole = *shape;
  for (int axis = 1; axis < 3; axis++) {
    whole.grid[axis] += !whole.grid[axis];
    whole.block[axis] += !whole.block[axis];
  }
  devk_error *error =
      function->kernel ? check_described(function->kernel, &whole, args, count) : NULL;
  if (error || (error = check_bindings(function, args, count)) ||
      (error = check_shape(function, &whole)))
    return error;
  devk_device *device = function->module->device;
  device_enter(device);
  return device_leave(device, device->backend->launch(function, &whole, args, count));
}

devk_error *devk_synchronize(devk_device *device) {
  device_enter(device);
  return device_leave(device, device->backend->synchronize(device));
}

static devk_error *read_host_clock(devk_device *device, double since, double *milliseconds) {
  devk_error *error = device->backend->synchronize(device);
  *milliseconds = clock_milliseconds() - since;
  return error;
}

devk_error *devk_timer_start(devk_device *device) {
  device_enter(device);
  device->timing = true;
  return device_leave(device, device->backend->start_timer
                                  ? device->backend->start_timer(device)
                                  : read_host_clock(device, 0, &device->timer_started));
}

devk_error *devk_timer_stop(devk_device *device, double *milliseconds) {
  *milliseconds = 0;
  device_enter(device);
  if (!device->timing)
    return device_leave(device, runtime_error(DEVK_ERROR_INVALID, "the timer was not started"));
  device->timing = false;
  return device_leave(device, device->backend->stop_timer
                                  ? device->backend->stop_timer(device, milliseconds)
                                  : read_host_clock(device, device->timer_started, milliseconds));
}

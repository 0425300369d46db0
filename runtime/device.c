// Opens and closes devices, and matches them with images.
#include "runtime/backend.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

extern const struct backend cpu_backend;
extern const struct backend cuda_backend;
extern const struct backend opencl_backend;

// The most preferred first.
static const struct backend *const backends[] = {
    &cuda_backend,
    &opencl_backend,
    &cpu_backend,
};

const char *devk_device_kind(size_t index) {
  return index < COUNT(backends) ? backends[index]->name : NULL;
}

void device_enter(devk_device *device) {
  pthread_mutex_lock(&device->lock);
  if (device->backend->enter)
    device->backend->enter(device);
}

devk_error *device_leave(devk_device *device, devk_error *error) {
  if (device->backend->leave)
    device->backend->leave(device);
  pthread_mutex_unlock(&device->lock);
  return error;
}

static void discard(devk_device *device) {
  device->backend->close(device);
  pthread_mutex_destroy(&device->lock);
  free(device);
}

static devk_error *open_backend(const struct backend *backend, unsigned index, devk_device **out) {
  devk_device *device = calloc(1, sizeof *device);
  if (!device)
    return out_of_memory();
  device->backend = backend;
  device->info = (devk_device_info){
      .kind = backend->name, .target = backend->target, .arch = device->arch, .name = device->name};
  pthread_mutex_init(&device->lock, NULL);
  devk_error *error = backend->open(device, index);
  if (error)
    discard(device);
  else
    *out = device;
  return error;
}

// Reads what follows a kind: nothing, or a colon and a number.
static bool read_index(const char *text, unsigned *index) {
  *index = 0;
  if (*text != ':' || !isdigit((unsigned char)text[1]))
    return !*text;
  char *end;
  unsigned long number = strtoul(text + 1, &end, 10);
  *index = (unsigned)number;
  return !*end && number < 1 << 16;
}

devk_error *devk_device_open(const char *name, devk_device **device) {
  *device = NULL;
  char kinds[128] = "";
  for (size_t i = 0; i < COUNT(backends); i++) {
    unsigned index;
    if (starts_with(name, backends[i]->name) &&
        read_index(name + strlen(backends[i]->name), &index))
      return open_backend(backends[i], index, device);
    strncat(kinds, i ? ", " : "", sizeof kinds - strlen(kinds) - 1);
    strncat(kinds, backends[i]->name, sizeof kinds - strlen(kinds) - 1);
  }
  return runtime_error(DEVK_ERROR_INVALID, "unknown device '%s'; the kinds are %s", name, kinds);
}

static devk_error *open_if_suited(const char *name, const devk_image *images, size_t count,
                                  devk_device **device) {
  devk_error *error = devk_device_open(name, device);
  if (!*device || devk_device_pick(*device, images, count))
    return error;
  error = no_image_error(*device);
  devk_device_close(*device);
  *device = NULL;
  return error;
}

static bool has_target(const devk_image *images, size_t count, const char *target) {
  for (size_t i = 0; i < count; i++)
    if (equals(images[i].target, target))
      return true;
  return false;
}

static devk_error *add_reason(devk_error *list, devk_error *reason) {
  devk_error *longer = runtime_error(list->code, "%s; %s", list->message, reason->message);
  devk_error_destroy(list);
  devk_error_destroy(reason);
  return longer;
}

devk_error *devk_device_open_for(const devk_image *images, size_t count, devk_device **device) {
  const char *chosen = getenv("DEVK_DEVICE");
  if (chosen && *chosen)
    return open_if_suited(chosen, images, count, device);
  *device = NULL;
  devk_error *reasons = runtime_error(DEVK_ERROR_UNAVAILABLE, "no device can run these kernels");
  for (size_t i = 0; i < COUNT(backends); i++) {
    if (!has_target(images, count, backends[i]->target))
      continue;
    devk_error *error = open_if_suited(backends[i]->name, images, count, device);
    if (!error) {
      devk_error_destroy(reasons);
      return NULL;
    }
    reasons = add_reason(reasons, error);
  }
  return reasons;
}

void devk_device_close(devk_device *device) {
  if (!device)
    return;
  devk_error_destroy(devk_synchronize(device));
  while (device->modules)
    devk_module_unload(device->modules);
  while (device->allocations)
    devk_error_destroy(devk_free(device, device->allocations->address));
  discard(device);
}

const devk_device_info *devk_device_describe(const devk_device *device) { return &device->info; }

const devk_image *devk_device_pick(const devk_device *device, const devk_image *images,
                                   size_t count) {
  const struct backend *backend = device->backend;
  const devk_image *best = NULL;
  unsigned best_rank = 0;
  for (size_t i = 0; i < count; i++) {
    if (!equals(images[i].target, backend->target))
      continue;
    unsigned rank = backend->rank ? backend->rank(device, &images[i]) : 1;
    if (rank > best_rank) {
      best = &images[i];
      best_rank = rank;
    }
  }
  return best;
}

// Device memory. The device remembers each allocation, so that a copy cannot run past its end.
#include "runtime/backend.h"

#include <stdint.h>
#include <stdlib.h>

struct allocation *find_allocation(const devk_device *device, const void *address) {
  struct allocation *ending_there = NULL;
  for (struct allocation *at = device->allocations; at; at = at->next) {
    size_t offset = (uintptr_t)address - (uintptr_t)at->address;
    if (offset < at->size)
      return at;
    if (offset == at->size)
      ending_there = at;
  }
  return ending_there;
}

devk_error *devk_alloc(devk_device *device, size_t size, void **address) {
  *address = NULL;
  struct allocation *allocation = calloc(1, sizeof *allocation);
  if (!allocation)
    return out_of_memory();
  allocation->size = size;
  device_enter(device);
  devk_error *error = device->backend->alloc(device, allocation);
  if (error) {
    free(allocation);
  } else {
    allocation->next = device->allocations;
    device->allocations = allocation;
    *address = allocation->address;
  }
  return device_leave(device, error);
}

devk_error *devk_free(devk_device *device, void *address) {
  if (!address)
    return NULL;
  device_enter(device);
  struct allocation **link = &device->allocations;
  while (*link && (*link)->address != address)
    link = &(*link)->next;
  struct allocation *allocation = *link;
  if (!allocation)
    return device_leave(
        device, runtime_error(DEVK_ERROR_INVALID, "%p is no allocation of this device", address));
  *link = allocation->next;
  device->backend->free(device, allocation);
  free(allocation);
  return device_leave(device, NULL);
}

// An address in no allocation is let through: it may be a global's, or another library's.
static devk_error *check_copy(const devk_device *device, const char *address, const void *host,
                              size_t size) {
  if (!address || !host)
    return runtime_error(DEVK_ERROR_INVALID, "a copy was given a null %s address",
                         host ? "device" : "host");
  const struct allocation *allocation = find_allocation(device, address);
  if (!allocation || size <= allocation->size - (size_t)(address - allocation->address))
    return NULL;
  return runtime_error(DEVK_ERROR_INVALID,
                       "a copy of %zu bytes at offset %td overruns an allocation of %zu bytes",
                       size, address - allocation->address, allocation->size);
}

devk_error *devk_copy_to_device(devk_device *device, void *to, const void *from, size_t size) {
  if (!size)
    return NULL;
  device_enter(device);
  devk_error *error = check_copy(device, to, from, size);
  return device_leave(device,
                      error ? error : device->backend->copy_to_device(device, to, from, size));
}

devk_error *devk_copy_to_host(devk_device *device, void *to, const void *from, size_t size) {
  if (!size)
    return NULL;
  device_enter(device);
  devk_error *error = check_copy(device, from, to, size);
  return device_leave(device,
                      error ? error : device->backend->copy_to_host(device, to, from, size));
}

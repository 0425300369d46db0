// The library's side of the worker processes.
#pragma once

#include "driver/wire.h"

#include <stdatomic.h>

// Idle workers wait in slots that are taken and filled without a lock, so that a handle still works
// in the child of a fork, whatever its other threads were doing. All zeros is an empty pool.
struct pool {
  _Atomic(struct worker *) idle[16];
};

// Has a worker carry out the encoded request, and fills in the outcome whatever happens to it.
void pool_run(struct pool *pool, const char *data_folder, struct text request,
              const struct settings *settings, struct outcome *outcome);
void pool_close(struct pool *pool);

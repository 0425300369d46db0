// Keeps the outcomes of compiles, and finds them again without a worker.
#pragma once

#include "driver/wire.h"

struct cache_key {
  const char *folder; // null if this compile is not cached
  struct digest request;
};

// `library` stands for the build of libdevk that is running, and for its place.
struct cache_key cache_key_of(struct arena *arena, struct digest library, struct request request,
                              const struct settings *settings);
bool cache_find(struct arena *arena, struct cache_key key, struct outcome *outcome);
void cache_keep(struct arena *arena, struct cache_key key, struct outcome outcome);

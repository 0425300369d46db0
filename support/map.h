// Hash maps in an arena, keyed by address or by string. One map uses one kind of key.
#pragma once

#include "support/arena.h"

// All zeros is the empty map. A missing key reads as null.
struct map {
  struct map_entry *entries;
};

void *map_get(const struct map *map, const void *key);
void map_put(struct arena *arena, struct map *map, const void *key, const void *value);
void *map_get_name(const struct map *map, const char *key);
// The key is not copied.
void map_put_name(struct arena *arena, struct map *map, const char *key, const void *value);

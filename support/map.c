#include "support/map.h"

#define uthash_malloc(size) arena_alloc(arena, size, 1)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>

struct map_entry {
  const void *address; // the key, in a map by address
  const void *value;
  UT_hash_handle hh;
};

static struct map_entry *find(const struct map *map, const void *key, size_t size) {
  struct map_entry *entry;
  HASH_FIND(hh, map->entries, key, size, entry);
  return entry;
}

static void add(struct arena *arena, struct map *map, struct map_entry *entry, const void *key,
                size_t size) {
  HASH_ADD_KEYPTR(hh, map->entries, key, size, entry);
}

void *map_get(const struct map *map, const void *key) {
  const struct map_entry *entry = find(map, (const void *)&key, sizeof key);
  return entry ? (void *)entry->value : NULL;
}

void map_put(struct arena *arena, struct map *map, const void *key, const void *value) {
  struct map_entry *entry = find(map, (const void *)&key, sizeof key);
  if (!entry) {
    entry = NEW(arena, struct map_entry, 1);
    entry->address = key;
    add(arena, map, entry, (const void *)&entry->address, sizeof key);
  }
  entry->value = value;
}

void *map_get_name(const struct map *map, const char *key) {
  const struct map_entry *entry = find(map, key, strlen(key));
  return entry ? (void *)entry->value : NULL;
}

void map_put_name(struct arena *arena, struct map *map, const char *key, const void *value) {
  struct map_entry *entry = find(map, key, strlen(key));
  if (!entry) {
    entry = NEW(arena, struct map_entry, 1);
    add(arena, map, entry, key, strlen(key));
  }
  entry->value = value;
}

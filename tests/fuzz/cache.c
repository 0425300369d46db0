// The input takes the place of a file in the cache, and then of a value under a right checksum.
#include "driver/cache.h"

#include "driver/store.h"
#include "support/file.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <unistd.h>

static const struct cache_key key = {.folder = "fuzzed-cache"};

// A lookup reads the file that it names, which must not be just any on this machine.
static bool names_other_folders(struct arena *arena, struct text input) {
  lookup_list lookups = {0};
  decode_lookups(arena, input, &lookups);
  EACH(lookup, lookups) {
    if (strchr(lookup->name, '/') || lookup->kind != LOOKUP_CONTENT)
      return true;
  }
  return false;
}

// Renaming over a file would make some file systems wait for the disk.
static const char *vacate(struct arena *arena, const char *suffix) {
  const char *path =
      arena_format(arena, "%s/%s.%s", key.folder, digest_hex(arena, key.request), suffix);
  unlink(path);
  return path;
}

// With no lookups, a result's key is the request's.
static bool finds(struct arena *arena, struct text lookups, struct text result) {
  vacate(arena, "lookups");
  vacate(arena, "result");
  store_put(arena, key.folder, SHELF_LOOKUPS, key.request, lookups);
  store_put(arena, key.folder, SHELF_RESULTS, key.request, result);
  return cache_find(arena, key, &(struct outcome){0});
}

void fuzz(struct arena *arena, struct text input) {
  struct text no_lookups = encode_lookups(arena, (lookup_list){0});
  if (!names_other_folders(arena, input))
    finds(arena, input, encode_outcome(arena, (struct outcome){0}));
  REQUIRE(finds(arena, no_lookups, input) == decode_outcome(arena, input, &(struct outcome){0}));
  REQUIRE(replace_file(arena, vacate(arena, "result"), 0600, input.data, input.size));
  REQUIRE(!cache_find(arena, key, &(struct outcome){0}));
}

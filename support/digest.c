#include "support/digest.h"

// Inlined, because one more shared library would slow every cache hit.
#define XXH_INLINE_ALL
#include <inttypes.h>
#include <xxhash.h>

struct digest digest_of(const void *bytes, size_t size) {
  XXH128_hash_t hash = XXH3_128bits(bytes, size);
  return (struct digest){hash.low64, hash.high64};
}

struct digest digest_add(struct digest before, const void *bytes, size_t size) {
  struct digest both[] = {before, digest_of(bytes, size)};
  return digest_of(both, sizeof both);
}

struct digest digest_add_string(struct digest before, const char *string) {
  return digest_add(before, string, strlen(string));
}

const char *digest_hex(struct arena *arena, struct digest digest) {
  return arena_format(arena, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}

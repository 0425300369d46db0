// 128-bit hashes, for cache keys and checksums.
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct digest {
  uint64_t low, high;
};

struct digest digest_of(const void *bytes, size_t size);
// A hash of `before` followed by the bytes.
struct digest digest_add(struct digest before, const void *bytes, size_t size);
struct digest digest_add_string(struct digest before, const char *string);
const char *digest_hex(struct arena *arena, struct digest digest);

static inline bool digest_equals(struct digest left, struct digest right) {
  return left.low == right.low && left.high == right.high;
}

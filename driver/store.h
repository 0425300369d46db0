// The cache folder: checksummed files, each written whole or not at all, of a bounded total size.
// Any number of processes may use it at once, without locks. A failure is never more than a miss.
#pragma once

#include "support/digest.h"
#include "support/text.h"

enum shelf { SHELF_LOOKUPS, SHELF_RESULTS };

// Null if the environment names neither a cache folder nor a home.
const char *store_folder(struct arena *arena);
bool store_get(struct arena *arena, const char *folder, enum shelf shelf, struct digest key,
               struct text *out);
void store_put(struct arena *arena, const char *folder, enum shelf shelf, struct digest key,
               struct text value);

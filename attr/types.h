// Adds the types that a kernel's parameters reach to a type table.
#pragma once

#include "support/map.h"
#include "support/types.h"

#include <clang-c/Index.h>

struct type_reader {
  struct arena *arena;
  struct type_table *table;
  struct map known; // from a type of this translation unit to its index, plus 1
};

void read_signature(struct type_reader *reader, CXCursor function, const char *kernel);

// Sorts a module's kernels into parts that share nothing, so that each can be built on its own.
#pragma once

#include "codegen/ir.h"

enum { MOST_PARTS = 16 };

struct partition {
  unsigned count; // under 2 if the module is best built whole
  // For each function, in the module's order: its part, or -1 if any part may have a copy.
  int *part_of;
};

// The answer depends on the module alone, never on the machine, so that the output does too.
struct partition partition_module(struct build *build);

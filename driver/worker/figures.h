// What a kernel costs on one architecture, read from the tools that know.
#pragma once

#include "support/job.h"

enum figure { REGISTERS, SHARED, STACK, SPILLS, CODE, OCCUPANCY, FIGURES };

// In place of a figure that a missing tool would give, and of one that only a driver settles.
enum { UNKNOWN = -1, INAPPLICABLE = -2 };

struct figures {
  long of[FIGURES]; // bytes, but for the registers and the occupancy in percent
};

// Each starts from figures that hold the shared memory that the IR declares.
void read_ptxas_figures(struct arena *arena, struct figures *figures, const char *symbol,
                        struct text log, struct text cubin);
void read_amdgpu_figures(struct arena *arena, struct figures *figures, const char *symbol,
                         const struct outcome *assembly);
// The best that any block size up to `max_threads` reaches; 0 there means no bound.
long nvidia_occupancy(const char *arch, const struct figures *figures, unsigned max_threads);

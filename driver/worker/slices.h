// Jobs that are made of one plain compile, a slice, for each architecture in --arch.
#pragma once

#include "driver/wire.h"

struct slice {
  const char *arch; // as it was typed; empty if --arch was not given
  struct outcome outcome;
};

typedef LIST(struct slice) slice_list;

// slices.c: compiles each architecture to `emit`, or to its target's own format if that is empty.
// The slices run side by side, in this process and in further workers.
slice_list build_slices(struct job *job, const struct request *request, const char *archs,
                        const char *emit);
// Gives the job the slices' diagnostics and inputs, and the first one's kernels. False on an error.
bool adopt_slices(struct job *job, slice_list slices);

// nvidia.c: --emit cubin and --emit fatbin.
void write_cubin(struct job *job, const struct request *request);
void write_fatbin(struct job *job, const struct request *request);
// header.c and report.c
void write_header(struct job *job, const struct request *request);
void write_report(struct job *job, const struct request *request);

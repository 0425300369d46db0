// Finds the kernels of a C source with libclang and describes them as plain data.
//
// This folder is built as a module that the worker loads on a second thread, because loading
// libclang takes longer than compiling a small file.
#pragma once

#include "support/job.h"

// Appends the source's kernels, and reports those whose signature no launch could use.
// `types` may be null. Everything is allocated in the arena of `out`.
typedef void attr_find_function(const struct parsed_source *source, kernel_list *kernels,
                                struct type_table *types, struct diagnostics *out);

[[gnu::visibility("default")]] attr_find_function attr_find_kernels;

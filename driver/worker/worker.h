// The parts of the worker process.
#pragma once

#include "support/job.h"

// finder.c: runs libclang on a thread of its own, beside code generation.
void finder_load(const char *data_folder);
const char *finder_module(void);
void finder_start(const parsed_list *sources, bool color);
// Waits for the search, if one was started. What it returns lives until the next finder_start.
const kernel_list *finder_finish(struct diagnostics *out);

// job.c
void run_job(struct job *job);

// json.c: the description of the kernels, for `list --json` and `--emit json`.
void write_json(struct job *job);

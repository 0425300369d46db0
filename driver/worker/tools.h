// Runs the CUDA toolkit's programs. Their files are in memory, so nothing can be left behind.
#pragma once

#include "support/job.h"

#include <sys/types.h>

struct tool_run {
  const char *name;
  string_list arguments; // the program's path comes first
  LIST(int) files;
  int output_file, log_file;
  pid_t process;
  // Set by tools_run:
  struct text output, log;
  bool succeeded;
};

// False if the tool is not installed.
bool tool_prepare(struct job *job, struct tool_run *run, const char *name);
[[gnu::format(printf, 3, 4)]] void tool_argument(struct job *job, struct tool_run *run,
                                                 const char *format, ...);
// These return a path that means something only to that run.
const char *tool_input(struct job *job, struct tool_run *run, struct text content);
const char *tool_output(struct job *job, struct tool_run *run);
// Runs as many at once as -j allows, and reports their warnings and errors. False if any failed.
bool tools_run(struct job *job, struct tool_run *runs, size_t count);

// nvidia.c: prepares ptxas to assemble an outcome's PTX. False if it is not installed.
bool prepare_ptxas(struct job *job, struct tool_run *run, const struct outcome *ptx);

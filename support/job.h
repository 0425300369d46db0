// One compile as plain data: what was asked for, and what came of it.
#pragma once

#include "support/kernel.h"
#include "support/lookups.h"
#include "support/types.h"

typedef LIST(devk_source) source_list;

// The options, parsed. A null string or zero number was not given, unless it has a default.
struct settings {
  const char *output, *target, *arch, *emit, *language, *math, *fp_contract, *color;
  const char *isa_version;
  const char *features;      // from --arch, as LLVM spells them: "-xnack"
  string_list source_flags;  // change what the source means: -I, -D, -std= and the like
  string_list warning_flags; // -W and -w
  string_list opencl_flags;  // -cl-std= and the like
  string_list print_after, binds;
  unsigned optimization, jobs, max_registers, time_limit, memory_limit;
  bool debug, line_tables, fast_math, keep_all, time_passes, verify_passes, no_cache;
  bool check;
  bool preprocess_only, syntax_only, print_flags;
  bool is_slice; // of a job for several architectures, which wants types and footprints too
};

// What a kernel's IR says of its needs.
struct footprint {
  size_t shared_bytes;
  unsigned max_threads; // 0 if it has no launch bound
};

struct outcome {
  struct diagnostics diagnostics;
  struct text code;
  const char *suffix, *target, *arch;
  kernel_list kernels;
  LIST(struct footprint) footprints; // one for each kernel
  struct type_table types;
  string_list dependencies;
  lookup_list lookups;
  bool repeatable;   // the request and the lookups are all that it depends on
  bool worker_spent; // LLVM gave up halfway, so the process is not fit for another job
};

struct job {
  struct arena *arena;
  const char *data_folder; // holds the device headers and library
  struct settings settings;
  source_list inputs;
  source_list headers; // in memory
  const char *reading; // the IR input that LLVM is reading, and is to blame if it gives up
  struct lookups lookups;
  struct outcome outcome;
};

// A function that the front end saw defined. libclang skips bodies, so it cannot tell.
struct definition {
  const char *name;
  const char *symbol;   // in the IR
  const char *spelling; // of a kernel attribute that the front end took off it, or null
  struct place place;
  unsigned block[3]; // as in devk_kernel
};

// A C input that the front end accepted, with all it takes to parse it again the same way.
struct parsed_source {
  const char *name;
  bool is_opencl;
  string_list flags; // for clang -cc1
  source_list files; // these replace what is on disk
  LIST(struct definition) definitions;
};

typedef LIST(struct parsed_source) parsed_list;

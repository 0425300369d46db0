// The state of one attempt to build a job, shared by the loaders, the passes and the targets.
#pragma once

#include "codegen/codegen.h"
#include "codegen/target.h"
#include "support/binding.h"
#include "support/map.h"

#include <llvm-c/TargetMachine.h>

struct entry {
  devk_kernel kernel;
  unsigned max_threads, min_blocks; // launch bounds; 0 if not given
  size_t shared_bytes;              // static; measured only for a slice
  LIST(struct binding) bindings;
};

// A front-end error that counts only if a kernel reaches the function.
struct deferred_error {
  const char *function;
  devk_diagnostic diagnostic;
  const char *rendered;
};

// How one attempt differs from the one before. The first is all zeros.
struct attempt {
  bool whole;                  // do not build in parts
  bool locating;               // keep source lines, to say where a refusal comes from
  unsigned isa_version;        // the lowest instruction set version to use
  const char *backend_failure; // what the back end said last time, for validation to place
};

struct build {
  struct job *job;
  struct arena *arena;
  const struct settings *settings;
  struct diagnostics *diagnostics;
  const struct target *target;
  const kernel_list *listed;            // see codegen_request.kernels
  const kernel_list *(*describe)(void); // see codegen_request.describe
  struct attempt attempt;
  double started; // in milliseconds

  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTargetMachineRef machine;
  LLVMTargetDataRef layout;

  parsed_list parsed;
  LIST(struct entry) entries;
  LIST(struct deferred_error) deferred;
  struct map kept;       // globals that stay although no kernel may reach them
  struct text libdevice; // its bitcode, if --math asks for it

  size_t next_pass;
  unsigned part; // from 1; 0 if this is the whole module

  bool needs_whole;       // a part could not be built alone
  bool needs_places;      // something was refused, and only an attempt that locates can say where
  bool emitting;          // the back end is running
  const char *llvm_error; // the first that LLVM reported
  unsigned isa_version;   // the one that was used
};

static inline bool build_ok(const struct build *build) {
  return build->diagnostics->status == DEVK_OK && !build->needs_whole && !build->needs_places &&
         !build->llvm_error;
}

// plan.c: chooses the target, architecture and format, or reports wrong usage.
const struct target *plan_job(struct job *job);

// load.c: reads and links every input, and lists the kernels in build->entries.
void load_inputs(struct build *build);
// Records that `function` is a kernel; it is null when no IR is generated.
void add_entry(struct build *build, LLVMValueRef function, devk_kernel kernel);

// frontend.c and ir_input.c: null after an error, or if the job needs no IR.
LLVMModuleRef load_c(struct build *build, devk_source source, const char *language);
LLVMModuleRef load_ir(struct build *build, devk_source source);

// clang_flags.c: the cc1 flags that decide what a source means, and those that only the front end
// needs.
const char *device_headers(struct build *build);
string_list source_flags(struct build *build, const char *language);
void add_frontend_flags(struct build *build, string_list *flags);
// The flags for the source that defines OpenCL's builtins.
string_list opencl_builtin_flags(struct build *build);
bool chooses_opencl_version(const struct settings *settings);
void print_editor_flags(struct build *build);

// input_checks.c: each reports what it finds. The last then abandons the build.
bool check_is_text(struct build *build, devk_source *source);
bool check_ir_brackets(struct build *build, devk_source source);
void check_progress(struct build *build, size_t macro_steps, struct place place);

// header_parts.c: what `source` needs of the header at `path`; empty if it has to be read whole.
// `chosen` starts empty, and is kept between the calls for one source.
struct text trim_header(struct build *build, devk_source source, const char *path,
                        struct map *chosen);

// linkage_blocks.c: a copy with every `extern "C"` blanked out, or null if there is none.
const char *blank_linkage_blocks(struct arena *arena, const char *text, size_t size);

// retarget.c: makes a module that another compiler wrote fit the target, or refuses it.
bool retarget(struct build *build, LLVMModuleRef module, const char *file,
              const struct map *places);

// foreign_ir.c: the last step of that, once the module has the target's layout. `renumbers` is for
// a module whose generic pointers have address space 0, where the target's have not.
void adopt_foreign_ir(struct build *build, LLVMModuleRef module, bool renumbers);
void unwrap_thread_locals(struct build *build, LLVMModuleRef module);

// shared_object.c: `flags` are more of ld.lld's, separated by spaces.
void link_shared_object(struct build *build, struct text object, const char *flags,
                        struct text *out);

// guard.c: runs `work` with a fresh LLVM context in the build, and catches LLVM's errors.
void run_guarded(struct build *build, void (*work)(struct build *, const void *),
                 const void *argument);
// Leaves the work of the innermost run_guarded at once. The worker is spent afterwards.
_Noreturn void abandon_build(void);

// parts.c: if the kernels fall into independent parts, finishes the build on several threads.
void build_in_parts(struct build *build);

// pipeline.c
void run_pipeline(struct build *build);
const char *pass_names(struct arena *arena);

// machine.c
void machine_initialize(void);
// Sets build->machine and build->layout. Machines stay warm from one job to the next.
void machine_select(struct build *build, const char *features);
// For a machine that has taken on state which would show in the next job's output.
void machine_discard(struct build *build);
void machine_run_passes(struct build *build, LLVMModuleRef module, const char *pipeline);
// Appends assembly text or an object file to `out`.
void machine_emit(struct build *build, LLVMCodeGenFileType type, struct text *out);

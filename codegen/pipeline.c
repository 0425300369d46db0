// The order of the passes, and the one wrapper that runs, times, prints and verifies each.
#include "codegen/ir.h"
#include "codegen/passes/passes.h"
#include "support/clock.h"

#include <llvm-c/Analysis.h>

static void prepare_target(struct build *build) {
  if (build->target->prepare)
    build->target->prepare(build);
}

static void finish_target(struct build *build) {
  if (build->target->finish)
    build->target->finish(build);
}

static void lower_target(struct build *build) {
  if (build->target->lower && !equals(build->settings->emit, "llvm"))
    build->target->lower(build);
}

static const char *print_module(struct build *build) {
  char *printed = LLVMPrintModuleToString(build->module);
  const char *text = arena_string(build->arena, printed);
  LLVMDisposeMessage(printed);
  return text;
}

static void emit(struct build *build) {
  if (!equals(build->settings->emit, "llvm")) {
    build->target->emit(build);
    return;
  }
  EACH_FUNCTION(function, build->module) {
    ir_unmark_entry(function);
  }
  text_printf(build->arena, &build->job->outcome.code, "%s", print_module(build));
}

static const struct pass {
  const char *name;
  void (*run)(struct build *build);
} passes[] = {
    // Keep what kernels reach.
    {"gotos", lower_computed_gotos},
    {"annotations", read_annotations},
    {"aliases", resolve_aliases},
    {"entries", separate_entries},
    {"constructors", run_constructors},
    {"prune", prune},
    // Normalize.
    {"heap", choose_heap},
    {"plain-operations", use_plain_operations},
    {"spaces", place_variables},
    {"local-parameters", place_local_parameters},
    {"signatures", normalize_signatures},
    {"bind", bind_parameters},
    {"kernel-parameters", place_kernel_parameters},
    {"conventions", set_conventions},
    // Optimize, with the library linked in once constants have been folded.
    {"simplify", simplify},
    {"parts", build_in_parts},
    {"wide-atomics", lock_wide_atomics},
    {"library", link_library},
    {"struct-results", match_struct_results},
    {"varargs", lower_varargs},
    {"measure", measure_shared},
    {"prepare", prepare_target},
    {"optimize", optimize},
    // Legalize what the source or the optimizer left.
    {"late-library", link_library},
    {"late-signatures", normalize_signatures},
    {"record-bindings", record_bindings},
    {"initializers", legalize_initializers},
    {"atomics", legalize_atomics},
    {"hints", drop_hints},
    {"workarounds", avoid_backend_bugs},
    {"finish", finish_target},
    {"validate", validate},
    {"names", legalize_names},
    {"lower", lower_target},
    {"emit", emit},
};

const char *pass_names(struct arena *arena) {
  struct text names = {0};
  for (size_t i = 0; i + 1 < COUNT(passes); i++)
    text_printf(arena, &names, "%s ", passes[i].name);
  text_printf(arena, &names, "all");
  return names.data;
}

static bool is_printed(const struct build *build, const struct pass *pass) {
  EACH(name, build->settings->print_after) {
    if (equals(*name, pass->name) || equals(*name, "all"))
      return true;
  }
  return false;
}

static void verify(struct build *build, const struct pass *pass) {
  char *message;
  if (LLVMVerifyModule(build->module, LLVMReturnStatusAction, &message))
    report_failure(build->diagnostics, DEVK_FAULT, "the IR is invalid after pass '%s': %s",
                   pass->name, message);
  LLVMDisposeMessage(message);
}

static void run_pass(struct build *build, const struct pass *pass) {
  struct text *log = &build->diagnostics->log;
  double start = clock_milliseconds();
  pass->run(build);
  if (build->settings->time_passes)
    text_printf(build->arena, log, "%10.3f ms  %s\n", clock_milliseconds() - start, pass->name);
  if (pass->run == emit)
    return;
  if (is_printed(build, pass))
    text_printf(build->arena, log, "; After %s\n%s\n", pass->name, print_module(build));
  if (build->settings->verify_passes && build_ok(build))
    verify(build, pass);
}

void run_pipeline(struct build *build) {
  if (build->settings->time_passes)
    text_printf(build->arena, &build->diagnostics->log, "%10.3f ms  load\n",
                clock_milliseconds() - build->started);
  while (build->next_pass < COUNT(passes) && build_ok(build))
    run_pass(build, &passes[build->next_pass++]);
}

// LLVM's process-wide options, and target machines that stay warm between jobs.
#include "codegen/bridge/bridge.h"
#include "codegen/build.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

static const char *const llvm_options[] = {
    "devk",
    "-expand-variadics-override=lowering",
    // The upgrade ends the process on invalid IR; the loader verifies input itself.
    "-disable-auto-upgrade-debug-info",
};

void machine_initialize(void) {
  LLVMParseCommandLineOptions(COUNT(llvm_options), llvm_options, NULL);
}

struct machine {
  LLVMTargetMachineRef machine;
  LLVMTargetDataRef layout;
};

// A machine serves one thread at a time.
static _Thread_local struct {
  struct arena arena;
  struct map by_key;
  struct machine *selected;
} warm;

static void create_machine(struct build *build, const char *features, struct machine *made) {
  // A target is set up on first use. That is on the job's own thread, before any other starts.
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(build->target->triple, &target, NULL)) {
    build->target->initialize();
    LLVMGetTargetFromTriple(build->target->triple, &target, NULL);
  }

  made->machine = LLVMCreateTargetMachine(
      target, build->target->triple, build->settings->arch, features,
      build->settings->optimization ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone, LLVMRelocPIC,
      LLVMCodeModelDefault);
  if (!made->layout)
    made->layout = LLVMCreateTargetDataLayout(made->machine);
}

void machine_select(struct build *build, const char *features) {
  const char *key =
      arena_format(build->arena, "%s %s %s %d", build->target->name, build->settings->arch,
                   features, build->settings->optimization > 0);
  struct machine *found = map_get_name(&warm.by_key, key);
  if (!found) {
    found = NEW(&warm.arena, struct machine, 1);
    map_put_name(&warm.arena, &warm.by_key, arena_string(&warm.arena, key), found);
  }
  if (!found->machine)
    create_machine(build, features, found);
  warm.selected = found;
  build->machine = found->machine;
  build->layout = found->layout;
}

void machine_discard(struct build *build) {
  LLVMDisposeTargetMachine(build->machine);
  build->machine = warm.selected->machine = NULL;
}

void machine_run_passes(struct build *build, LLVMModuleRef module, const char *pipeline) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, pipeline, build->machine, options);
  LLVMDisposePassBuilderOptions(options);
  if (!error)
    return;
  char *message = LLVMGetErrorMessage(error);
  report_failure(build->diagnostics, DEVK_FAULT, "LLVM rejects a pass list: %s", message);
  LLVMDisposeErrorMessage(message);
}

void machine_emit(struct build *build, LLVMCodeGenFileType type, struct text *out) {
  char *message;
  LLVMMemoryBufferRef buffer;
  build->emitting = true;
  if (build->attempt.locating)
    LLVMStripModuleDebugInfo(build->module);
  if (build->target->skipped_passes)
    bridge_skip_passes(build->context, build->target->skipped_passes);
  // `devk report` reads the comments.
  LLVMSetTargetMachineAsmVerbosity(build->machine, build->settings->is_slice &&
                                                       equals(build->settings->emit, "asm"));
  if (LLVMTargetMachineEmitToMemoryBuffer(build->machine, build->module, type, &message, &buffer)) {
    report_failure(build->diagnostics, DEVK_FAULT, "LLVM cannot emit code: %s", message);
    LLVMDisposeMessage(message);
    return;
  }
  text_append(build->arena, out, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
  LLVMDisposeMemoryBuffer(buffer);
}

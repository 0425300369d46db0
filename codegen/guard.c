// Gives a build its LLVM context, and keeps LLVM's errors from ending the process.
#include "codegen/bridge/bridge.h"
#include "codegen/build.h"

#include <errno.h>
#include <llvm-c/ErrorHandling.h>
#include <stdlib.h>

struct guard {
  struct build *build;
  jmp_buf resume;
};

// LLVM's fatal error handler takes no argument and must not return.
static _Thread_local struct guard *innermost;

static void note_llvm_error(struct build *build, const char *message) {
  if (!build->llvm_error)
    build->llvm_error = arena_string(build->arena, message);
}

_Noreturn void abandon_build(void) {
  innermost->build->job->outcome.worker_spent = true;
  longjmp(innermost->resume, 1);
}

static void on_fatal_error(const char *message) {
  if (!innermost)
    abort();
  note_llvm_error(innermost->build, message);
  abandon_build();
}

static void on_diagnostic(LLVMDiagnosticInfoRef info, void *build) {
  if (LLVMGetDiagInfoSeverity(info) != LLVMDSError)
    return;
  char *message = LLVMGetDiagInfoDescription(info);
  note_llvm_error(build, message);
  LLVMDisposeMessage(message);
}

// This is how an arena ends too, and how the worker tells the cause.
static void on_no_memory(void *user, const char *reason, bool is_crash) {
  (void)user, (void)reason, (void)is_crash;
  errno = ENOMEM;
  abort();
}

void codegen_initialize(void) {
  bridge_on_no_memory(on_no_memory);
  machine_initialize();
  LLVMInstallFatalErrorHandler(on_fatal_error);
}

// After a fatal error the build's LLVM objects are in no state to be freed, so they are left.
void run_guarded(struct build *build, void (*work)(struct build *, const void *),
                 const void *argument) {
  struct guard guard = {.build = build}, *outer = innermost;
  innermost = &guard;
  if (!setjmp(guard.resume)) {
    build->context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(build->context, on_diagnostic, build);
    build->builder = LLVMCreateBuilderInContext(build->context);
    machine_select(build, build->settings->features ? build->settings->features : "");
    work(build, argument);
    LLVMDisposeBuilder(build->builder);
    LLVMContextDispose(build->context);
  }
  innermost = outer;
}

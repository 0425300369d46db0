// Turns a job's C and LLVM IR inputs into device code.
#pragma once

#include "support/job.h"

struct codegen_request {
  struct job *job;
  // Called once, when the front end has accepted every C input, so that libclang can read them
  // while code generation goes on.
  void (*parsed)(void *user, const parsed_list *sources);
  void *user;
  // Waits for libclang's descriptions of those inputs. Null if it found an error.
  const kernel_list *(*describe)(void);
  // The kernels of the C inputs. Without this list, they are the functions that the front end took
  // the attribute off.
  const kernel_list *kernels;
};

// Sets LLVM's process-wide state. Call it once, before anything else.
void codegen_initialize(void);

// Fills job->outcome and completes job->settings with the target, architecture and format chosen.
// Kernels from C get a name, a symbol and a place, but no parameters. For --emit json it stops
// once the kernels are known.
void codegen_compile(const struct codegen_request *request);

// Replaces what is not UTF-8, which JSON cannot hold.
const char *codegen_valid_utf8(struct arena *arena, const char *text);

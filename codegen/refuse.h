// Reports what the target cannot do, with its source line and the call chain from a kernel.
#pragma once

#include "codegen/reach.h"

// Only `build` is the caller's to set. It is good until the module's globals change.
struct refusals {
  struct build *build;
  struct reach reach;
  struct map reported;
};

// `where` is an instruction, a function or a variable. In an attempt that carries no source lines
// this only asks for one that does.
[[gnu::format(printf, 3, 4)]] void refuse(struct refusals *refusals, LLVMValueRef where,
                                          const char *format, ...);
// Adds the chain to an error that was reported by other means.
void explain_path(struct refusals *refusals, LLVMValueRef where);
// Its line is 0 if the instruction has none.
struct place instruction_place(struct build *build, LLVMValueRef instruction);
// The name that the user knows a global by.
const char *source_name(struct build *build, LLVMValueRef global);

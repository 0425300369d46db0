// OpenCL C has some ten thousand builtins, counting overloads. Clang declares each where it is
// first named; devk writes source for just those that a file calls, and compiles that.
#pragma once

#include "codegen/bridge/bridge.h"
#include "codegen/build.h"

struct builtins {
  struct text source;
  struct map known; // from each symbol to its name
  string_list symbols;
};

void note_builtin(struct arena *arena, struct builtins *builtins,
                  const struct bridge_builtin *builtin);
// A builtin that devk lacks is left undefined, under its name in the source.
void define_builtins(struct build *build, const struct builtins *builtins, LLVMModuleRef module);

// opencl_printf.c: a call of C's printf that prints what this call of OpenCL's does.
const char *translate_printf(struct arena *arena, const struct bridge_builtin *call);

// Which globals a set of roots reaches, through bodies and initializers, and by what path.
#pragma once

#include "codegen/ir.h"

// All zeros reaches nothing.
struct reach {
  value_list order; // nearest first
  struct map via;
  size_t scanned;
};

void reach_from(struct build *build, struct reach *reach, LLVMValueRef root);
// From every kernel and from every global in build->kept.
struct reach reach_from_roots(struct build *build);
// The instruction or variable through which the global was first reached. A root gives itself, and
// a global that was not reached gives null.
LLVMValueRef reach_via(const struct reach *reach, LLVMValueRef global);
// Calls `visit` for each global that the constant mentions.
void each_global_in(LLVMValueRef constant, void (*visit)(void *context, LLVMValueRef global),
                    void *context);

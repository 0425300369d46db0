// Ensures: nothing is left that only advises an optimizer or a CPU, which back ends may not know.
#include "codegen/passes/passes.h"

static bool is_hint(LLVMValueRef callee) {
  static const char *const prefixes[] = {"llvm.prefetch", "llvm.var.annotation", "llvm.pcmarker",
                                         "llvm.clear_cache"};
  for (size_t i = 0; i < COUNT(prefixes); i++)
    if (starts_with(ir_name(callee), prefixes[i]))
      return true;
  return false;
}

// These return their first argument.
static bool is_transparent(LLVMValueRef callee) {
  return starts_with(ir_name(callee), "llvm.ptr.annotation") ||
         starts_with(ir_name(callee), "llvm.annotation");
}

void drop_hints(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (!ir_is_intrinsic(function) || (!is_hint(function) && !is_transparent(function)))
      continue;
    while (LLVMGetFirstUse(function)) {
      LLVMValueRef call = LLVMGetUser(LLVMGetFirstUse(function));
      ir_replace(call, LLVMGetOperand(call, 0));
    }
    LLVMDeleteFunction(function);
  }
}

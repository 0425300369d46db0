// Ensures: nothing is left that only advises an optimizer or a CPU, which back ends may not know.
#include "codegen/passes/passes.h"

static bool is_hint(LLVMValueRef callee) {
  static const char *const prefixes[] = {"llvm.prefetch", "llvm.var.annotation", "llvm.pcmarker",
                                         "llvm.clear_cache", "llvm.fake.use"};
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

static bool is_assembly(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

// An empty statement only holds the optimizer back: it has no result, or passes one value through.
static void drop_empty_assembly(LLVMValueRef call) {
  size_t length = 1;
  if (is_assembly(call))
    LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length);
  if (length)
    return;
  if (!LLVMGetFirstUse(call))
    ir_replace(call, NULL);
  else if (LLVMGetNumArgOperands(call) == 1 &&
           LLVMTypeOf(LLVMGetOperand(call, 0)) == LLVMTypeOf(call))
    ir_replace(call, LLVMGetOperand(call, 0));
}

// Only other assembly can use what file-scope assembly defines; without any, it is the host's.
static void drop_file_assembly(struct build *build) {
  size_t length;
  LLVMGetModuleInlineAsm(build->module, &length);
  if (length &&
      !(build->target->can.inline_assembly && ir_instructions_where(build, is_assembly).count))
    LLVMSetModuleInlineAsm2(build->module, "", 0);
}

void drop_hints(struct build *build) {
  drop_file_assembly(build);
  EACH_FUNCTION(function, build->module) {
    EACH_OF(instruction, build->target->can.inline_assembly ? NULL : ir_first_instruction(function),
            ir_next_instruction) {
      drop_empty_assembly(instruction);
    }
    if (!ir_is_intrinsic(function) || (!is_hint(function) && !is_transparent(function)))
      continue;
    while (LLVMGetFirstUse(function)) {
      LLVMValueRef call = LLVMGetUser(LLVMGetFirstUse(function));
      ir_replace(call, LLVMGetOperand(call, 0));
    }
    LLVMDeleteFunction(function);
  }
}

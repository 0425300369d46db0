// Ensures: where LLVM knows the target's way to pass variable arguments, they travel in a buffer on
// the caller's stack and no function is variadic. A va_list is then a pointer into that buffer.
#include "codegen/passes/passes.h"

// Only other front ends write this instruction, and LLVM's lowering leaves it in place.
static void expand_va_arg(struct build *build, LLVMValueRef instruction) {
  LLVMBuilderRef builder = ir_before(build, instruction);
  LLVMTypeRef type = LLVMTypeOf(instruction), i8 = LLVMInt8TypeInContext(build->context);
  LLVMTypeRef i64 = LLVMInt64TypeInContext(build->context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(build->context, build->target->spaces.generic);
  LLVMValueRef list = LLVMGetOperand(instruction, 0);
  LLVMValueRef next = LLVMBuildLoad2(builder, pointer, list, "");
  LLVMValueRef mask = LLVMConstInt(i64, LLVMABIAlignmentOfType(build->layout, type) - 1, false);
  LLVMValueRef address = LLVMBuildPtrToInt(builder, next, i64, "");
  LLVMValueRef padding = LLVMBuildAnd(builder, LLVMBuildNeg(builder, address, ""), mask, "");
  LLVMValueRef place = LLVMBuildGEP2(builder, i8, next, &padding, 1, "");
  LLVMValueRef size = LLVMConstInt(i64, ir_size(build, type), false);
  LLVMBuildStore(builder, LLVMBuildGEP2(builder, i8, place, &size, 1, ""), list);
  ir_replace(instruction, LLVMBuildLoad2(builder, type, place, ""));
}

static bool is_variadic_call(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) &&
         LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(instruction));
}

void lower_varargs(struct build *build) {
  if (build->target->can.native_varargs)
    return;
  bool found = false;
  EACH_FUNCTION(function, build->module) {
    found |= LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
    EACH_INSTRUCTION(instruction, function) {
      found |= is_variadic_call(instruction);
      if (LLVMIsAVAArgInst(instruction))
        expand_va_arg(build, instruction);
    }
  }
  if (found)
    machine_run_passes(build, build->module, "expand-variadics");
}

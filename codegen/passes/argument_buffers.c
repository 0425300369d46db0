// For targets whose variable arguments LLVM does not know how to pass.
// Needs: a va_list that is one pointer, and no va_arg instruction.
// Ensures: variable arguments lie at their own alignment in a buffer on the caller's stack, whose
// address is one more parameter. Only calls of undefined functions are still variadic.
#include "codegen/passes/passes.h"

static LLVMTypeRef list_type(struct build *build) {
  return LLVMPointerTypeInContext(build->context, build->target->spaces.generic);
}

static LLVMTypeRef with_list(struct build *build, LLVMTypeRef type) {
  unsigned count = LLVMCountParamTypes(type);
  LLVMTypeRef *params = NEW(build->arena, LLVMTypeRef, count + 1);
  LLVMGetParamTypes(type, params);
  params[count] = list_type(build);
  return LLVMFunctionType(LLVMGetReturnType(type), params, count + 1, false);
}

// The front end reads a `byval` argument through its pointer, which outlives the call.
static LLVMValueRef fill_buffer(struct build *build, LLVMValueRef call, unsigned first) {
  unsigned count = LLVMGetNumArgOperands(call) - first;
  LLVMTypeRef *members = NEW(build->arena, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++)
    members[i] = LLVMTypeOf(LLVMGetOperand(call, first + i));
  LLVMTypeRef type = LLVMStructTypeInContext(build->context, members, count, false);
  LLVMValueRef buffer = ir_stack_slot(build, ir_function_of(call), type, 1);
  LLVMBuilderRef builder = ir_before(build, call);
  for (unsigned i = 0; i < count; i++)
    LLVMBuildStore(builder, LLVMGetOperand(call, first + i),
                   LLVMBuildStructGEP2(builder, type, buffer, i, ""));
  return LLVMBuildPointerCast(builder, buffer, list_type(build), "");
}

static void rewrite_call(struct build *build, LLVMValueRef call) {
  LLVMTypeRef type = LLVMGetCalledFunctionType(call);
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (!LLVMIsFunctionVarArg(type) || (LLVMIsAFunction(callee) && LLVMIsDeclaration(callee)))
    return;
  unsigned fixed = LLVMCountParamTypes(type);
  LLVMValueRef *arguments = NEW(build->arena, LLVMValueRef, fixed + 1);
  for (unsigned i = 0; i < fixed; i++)
    arguments[i] = LLVMGetOperand(call, i);
  arguments[fixed] = fill_buffer(build, call, fixed);
  LLVMValueRef fresh =
      LLVMBuildCall2(build->builder, with_list(build, type), callee, arguments, fixed + 1, "");
  LLVMSetInstructionCallConv(fresh, LLVMGetInstructionCallConv(call));
  for (unsigned i = 0; i <= fixed; i++)
    ir_copy_attributes(build, fresh, i, call, i);
  ir_replace(call, fresh);
}

static void rewrite_function(struct build *build, LLVMValueRef old) {
  LLVMValueRef fresh = ir_move_function(build, old, with_list(build, LLVMGlobalGetValueType(old)));
  for (unsigned i = 0; i < LLVMCountParams(old); i++) {
    ir_copy_attributes(build, fresh, i + 1, old, i + 1);
    LLVMReplaceAllUsesWith(LLVMGetParam(old, i), LLVMGetParam(fresh, i));
  }
  ir_remove_flag(fresh, "memory");
  LLVMDeleteFunction(old);
}

static void rewrite_list_operation(struct build *build, LLVMValueRef call) {
  LLVMBuilderRef builder = ir_before(build, call);
  LLVMValueRef list = LLVMGetOperand(call, 0);
  if (ir_calls(call, "llvm.va_start"))
    LLVMBuildStore(builder, LLVMGetLastParam(ir_function_of(call)), list);
  if (ir_calls(call, "llvm.va_copy"))
    LLVMBuildStore(builder, LLVMBuildLoad2(builder, list_type(build), LLVMGetOperand(call, 1), ""),
                   list);
  ir_replace(call, NULL);
}

void pass_arguments_in_buffers(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (!LLVMIsDeclaration(function) && LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
      rewrite_function(build, function);
  }
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      if (ir_calls(instruction, "llvm.va_"))
        rewrite_list_operation(build, instruction);
      else if (LLVMIsACallInst(instruction))
        rewrite_call(build, instruction);
    }
  }
}

// Linking can leave one C struct under two names, so that a call and its callee disagree about the
// result's type in nothing else.
// Ensures: such a call has the callee's own type.
#include "codegen/passes/passes.h"

static bool is_alike(struct build *build, LLVMTypeRef a, LLVMTypeRef b) {
  return LLVMGetTypeKind(a) == LLVMStructTypeKind && LLVMGetTypeKind(b) == LLVMStructTypeKind &&
         ir_size(build, a) == ir_size(build, b);
}

static LLVMTypeRef with_result(struct build *build, LLVMTypeRef function, LLVMTypeRef result) {
  unsigned count = LLVMCountParamTypes(function);
  LLVMTypeRef *params = NEW(build->arena, LLVMTypeRef, count);
  LLVMGetParamTypes(function, params);
  return LLVMFunctionType(result, params, count, LLVMIsFunctionVarArg(function));
}

static void match_callee(struct build *build, LLVMValueRef call, LLVMValueRef callee) {
  LLVMTypeRef own = LLVMGlobalGetValueType(callee), given = LLVMGetReturnType(own);
  LLVMTypeRef wanted = LLVMTypeOf(call);
  if (given == wanted || !is_alike(build, given, wanted) ||
      with_result(build, LLVMGetCalledFunctionType(call), given) != own)
    return;
  unsigned count = LLVMGetNumArgOperands(call);
  LLVMValueRef *arguments = NEW(build->arena, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = LLVMGetOperand(call, i);
  LLVMBuilderRef builder = ir_before(build, call);
  LLVMValueRef fresh = ir_call(build, callee, arguments, count);
  for (unsigned i = 1; i <= count; i++)
    ir_copy_attributes(build, fresh, i, call, i);
  LLVMValueRef slot = ir_stack_slot(build, ir_function_of(call), given,
                                    LLVMABIAlignmentOfType(build->layout, wanted));
  LLVMBuildStore(builder, fresh, slot);
  ir_replace(call, LLVMBuildLoad2(builder, wanted, slot, ""));
}

void match_struct_results(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) != LLVMStructTypeKind)
      continue;
    value_list calls = {0};
    EACH_OF(use, LLVMGetFirstUse(function), LLVMGetNextUse) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsACallInst(user) && LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1) == use)
        PUSH(build->arena, &calls, user);
    }
    EACH(call, calls) {
      match_callee(build, *call, function);
    }
  }
}

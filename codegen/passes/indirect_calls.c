// For targets that cannot call through a pointer.
// Ensures: the address of a function is a small number, and a call through a pointer is a choice
// among the functions of its type whose address was taken. Any other pointer traps.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

#include <llvm-c/DebugInfo.h>

// The numbers look aligned, as the optimizer may have assumed.
enum { SPACING = 64 };

static bool is_called_by(LLVMUseRef use) {
  LLVMValueRef user = LLVMGetUser(use);
  return LLVMIsACallInst(user) && LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1) == use;
}

// An undefined function keeps its address, for validation to refuse.
static bool number_address(struct build *build, LLVMValueRef function, size_t number) {
  value_list calls = {0};
  bool is_taken = false;
  if (LLVMIsDeclaration(function) || !bridge_has_live_uses(function))
    return false;
  EACH_OF(use, LLVMGetFirstUse(function), LLVMGetNextUse) {
    is_taken |= !is_called_by(use);
    if (is_called_by(use))
      PUSH(build->arena, &calls, LLVMGetUser(use));
  }
  if (!is_taken)
    return false;
  LLVMReplaceAllUsesWith(
      function, LLVMConstIntToPtr(ir_integer(build, 64, number * SPACING), LLVMTypeOf(function)));
  EACH(call, calls) {
    LLVMSetOperand(*call, LLVMGetNumOperands(*call) - 1, function);
  }
  return true;
}

static void add_choice(struct build *build, LLVMValueRef choice, size_t number, LLVMValueRef call,
                       LLVMValueRef result) {
  LLVMBasicBlockRef join = LLVMGetInstructionParent(result), block = ir_block_before(build, join);
  LLVMAddCase(choice, ir_integer(build, 64, number * SPACING), block);
  LLVMInsertIntoBuilder(ir_at_end(build, block), call);
  LLVMBuildBr(build->builder, join);
  if (LLVMIsAPHINode(result))
    LLVMAddIncoming(result, &call, &block, 1);
}

static void choose_callee(struct build *build, LLVMValueRef call, value_list taken) {
  LLVMBasicBlockRef head = LLVMGetInstructionParent(call), join = bridge_split_block(call);
  LLVMBasicBlockRef invalid = ir_block_before(build, join);
  ir_at_end(build, invalid);
  ir_call_intrinsic(build, "llvm.trap", NULL, NULL, 0);
  LLVMBuildUnreachable(build->builder);
  LLVMValueRef address = LLVMBuildPtrToInt(ir_at_end(build, head), LLVMGetCalledValue(call),
                                           LLVMInt64TypeInContext(build->context), "");
  LLVMValueRef choice = LLVMBuildSwitch(build->builder, address, invalid, 0);
  LLVMValueRef result =
      LLVMGetFirstUse(call) ? LLVMBuildPhi(ir_before(build, call), LLVMTypeOf(call), "") : call;
  for (size_t i = 0; i < taken.count; i++) {
    if (LLVMGlobalGetValueType(taken.items[i]) != LLVMGetCalledFunctionType(call))
      continue;
    LLVMValueRef direct = LLVMInstructionClone(call);
    LLVMSetOperand(direct, LLVMGetNumOperands(direct) - 1, taken.items[i]);
    add_choice(build, choice, i + 1, direct, result);
    LLVMInstructionSetDebugLoc(direct, LLVMInstructionGetDebugLoc(call));
  }
  ir_replace(call, result);
}

void lower_indirect_calls(struct build *build) {
  value_list taken = {0}, calls = {0};
  EACH_FUNCTION(function, build->module) {
    if (number_address(build, function, taken.count + 1))
      PUSH(build->arena, &taken, function);
    EACH_INSTRUCTION(instruction, function) {
      LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
      if (callee && !LLVMIsAFunction(callee) && !LLVMIsAInlineAsm(callee))
        PUSH(build->arena, &calls, instruction);
    }
  }
  EACH(call, calls) {
    choose_callee(build, *call, taken);
  }
}

// LLVM 22's inference of address spaces crashes on a pointer that can only have come from null, if
// it later meets a real one. (pointer_from_null.ll)
// Ensures: each such pointer starts from a frozen null, which the inference takes as generic.
#include "codegen/passes/passes.h"

static bool passes_pointer_on(LLVMValueRef value) {
  return (LLVMIsAPHINode(value) || LLVMIsASelectInst(value) || LLVMIsAGetElementPtrInst(value)) &&
         LLVMGetTypeKind(ir_lane_type(LLVMTypeOf(value))) == LLVMPointerTypeKind;
}

static bool is_pointer_operand(LLVMValueRef user, LLVMValueRef operand) {
  return ir_lane_type(LLVMTypeOf(operand)) == ir_lane_type(LLVMTypeOf(user));
}

static bool is_null(LLVMValueRef value) {
  return LLVMIsUndef(value) || (LLVMIsAConstant(value) && LLVMIsNull(value));
}

static bool is_offset_from_null(LLVMValueRef value) {
  return LLVMIsAConstantExpr(value) && is_null(ir_base_object(value));
}

static bool has_origin(struct arena *arena, struct map *seen, LLVMValueRef value) {
  if (!passes_pointer_on(value))
    return !is_null(value);
  if (map_get(seen, value))
    return false;
  map_put(arena, seen, value, value);
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    LLVMValueRef operand = LLVMGetOperand(value, i);
    if (is_pointer_operand(value, operand) && has_origin(arena, seen, operand))
      return true;
  }
  return false;
}

static bool lacks_origin(LLVMValueRef instruction) {
  struct arena scratch = {0};
  bool found = has_origin(&scratch, &(struct map){0}, instruction);
  arena_free(&scratch);
  return !found;
}

// A phi needs one value for all its edges from a block, so every use of the constant changes.
static void freeze_operand(struct build *build, LLVMValueRef instruction, LLVMValueRef constant) {
  LLVMValueRef frozen =
      LLVMBuildFreeze(ir_at_start(build, ir_function_of(instruction)), constant, "");
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (LLVMGetOperand(instruction, i) == constant)
      LLVMSetOperand(instruction, i, frozen);
}

void freeze_null_origins(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      for (int i = 0; passes_pointer_on(instruction) && i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (is_pointer_operand(instruction, operand) &&
            (is_offset_from_null(operand) || (is_null(operand) && lacks_origin(instruction))))
          freeze_operand(build, instruction, operand);
      }
    }
  }
}

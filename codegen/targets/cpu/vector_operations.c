// Gives each instruction its vector form.
#include "codegen/targets/cpu/vector.h"

// These work element by element, and have one overloaded type, their first operand's.
static const char elementwise[] =
    "fmuladd fma sqrt fabs copysign floor ceil trunc rint nearbyint round roundeven minnum maxnum "
    "minimum maximum is.fpclass smin smax umin umax abs ctpop ctlz cttz bswap bitreverse fshl fshr "
    "sadd.sat uadd.sat ssub.sat usub.sat sadd.with.overflow uadd.with.overflow ssub.with.overflow "
    "usub.with.overflow";

static bool is_elementwise_call(struct build *build, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  return ir_is_intrinsic(callee) && has_word(elementwise, ir_intrinsic_name(build, callee));
}

static LLVMValueRef build_like(struct build *build, LLVMValueRef old, LLVMValueRef *operands,
                               LLVMTypeRef type) {
  LLVMBuilderRef builder = build->builder;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(old);
  unsigned count = (unsigned)LLVMGetNumOperands(old);
  switch (opcode) {
  case LLVMICmp:
    return LLVMBuildICmp(builder, LLVMGetICmpPredicate(old), operands[0], operands[1], "");
  case LLVMFCmp:
    return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(old), operands[0], operands[1], "");
  case LLVMFNeg:
    return LLVMBuildFNeg(builder, operands[0], "");
  case LLVMFreeze:
    return LLVMBuildFreeze(builder, operands[0], "");
  case LLVMSelect:
    return LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
  case LLVMGetElementPtr:
    return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(old), operands[0], operands + 1,
                         count - 1, "");
  case LLVMCall:
    return ir_call_intrinsic(
        build,
        arena_format(build->arena, "llvm.%s", ir_intrinsic_name(build, LLVMGetCalledValue(old))),
        LLVMTypeOf(operands[0]), operands, count - 1);
  default:
    return LLVMIsACastInst(old) ? LLVMBuildCast(builder, opcode, operands[0], type, "")
                                : LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
  }
}

LLVMValueRef vector_rebuild(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                            LLVMValueRef *operands) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  bool is_wide = LLVMGetTypeKind(LLVMTypeOf(operands[0])) == LLVMVectorTypeKind;
  LLVMValueRef result = build_like(vectorizer->build, instruction, operands,
                                   is_wide ? wide_type(vectorizer, type) : type);
  if (LLVMGetInstructionOpcode(result) == LLVMGetInstructionOpcode(instruction) &&
      result != operands[0] && LLVMCanValueUseFastMathFlags(instruction))
    LLVMSetFastMathFlags(result, LLVMGetFastMathFlags(instruction));
  return result;
}

static bool stays_scalar(const struct vectorizer *vectorizer, LLVMValueRef instruction, int index) {
  if (lane_shape(vectorizer, LLVMGetOperand(instruction, index)).kind != UNIFORM)
    return false;
  if (LLVMIsACallInst(instruction))
    return index == (int)LLVMGetNumArgOperands(instruction) ||
           ir_attribute(LLVMGetCalledValue(instruction), index + 1, "immarg");
  return LLVMIsAGetElementPtrInst(instruction) || (LLVMIsASelectInst(instruction) && !index);
}

static LLVMValueRef emit_elementwise(const struct vectorizer *vectorizer,
                                     LLVMValueRef instruction) {
  int count = LLVMGetNumOperands(instruction);
  LLVMValueRef *operands = NEW(vectorizer->build->arena, LLVMValueRef, count);
  for (int i = 0; i < count; i++)
    operands[i] = (stays_scalar(vectorizer, instruction, i) ? scalar_of : wide_of)(
        vectorizer, LLVMGetOperand(instruction, i));
  // An idle lane must not trap.
  if (is_division(instruction) && !LLVMIsConstant(operands[1]))
    operands[1] =
        vector_blend(vectorizer, vectorizer->mask, operands[1],
                     vector_splat(vectorizer, LLVMConstInt(LLVMTypeOf(instruction), 1, false)));
  return vector_rebuild(vectorizer, instruction, operands);
}

static bool has_operand_with_members(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (ir_has_members(LLVMTypeOf(LLVMGetOperand(instruction, i))))
      return true;
  return false;
}

static bool is_elementwise(struct build *build, LLVMValueRef instruction) {
  if (has_operand_with_members(instruction))
    return false;
  if (LLVMIsACallInst(instruction))
    return is_elementwise_call(build, instruction);
  return !ir_has_members(LLVMTypeOf(instruction)) &&
         (LLVMIsABinaryOperator(instruction) || LLVMIsAUnaryOperator(instruction) ||
          LLVMIsACmpInst(instruction) || LLVMIsACastInst(instruction) ||
          LLVMIsASelectInst(instruction) || LLVMIsAGetElementPtrInst(instruction) ||
          LLVMIsAFreezeInst(instruction));
}

// The member that the instruction reads or replaces, or -1 if it does no such thing.
static int member_index(LLVMValueRef instruction) {
  if (LLVMIsAExtractValueInst(instruction) || LLVMIsAInsertValueInst(instruction))
    return (int)LLVMGetIndices(instruction)[0];
  if (!LLVMIsAExtractElementInst(instruction) && !LLVMIsAInsertElementInst(instruction))
    return -1;
  LLVMValueRef index = LLVMGetOperand(instruction, LLVMGetNumOperands(instruction) - 1);
  return LLVMIsAConstantInt(index) &&
                 LLVMConstIntGetZExtValue(index) <
                     ir_member_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)))
             ? (int)LLVMConstIntGetZExtValue(index)
             : -1;
}

static LLVMValueRef emit_member(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  LLVMValueRef whole = wide_of(vectorizer, LLVMGetOperand(instruction, 0));
  return ir_has_members(LLVMTypeOf(instruction))
             ? LLVMBuildInsertValue(builder, whole,
                                    wide_of(vectorizer, LLVMGetOperand(instruction, 1)),
                                    member_index(instruction), "")
             : LLVMBuildExtractValue(builder, whole, member_index(instruction), "");
}

static LLVMValueRef emit_wide(struct vectorizer *vectorizer, LLVMValueRef instruction) {
  const char *service = cpu_callee(instruction);
  if (equals(service, "access") || equals(service, "pass"))
    return widen_check(vectorizer, instruction);
  if (ir_accessed_pointer(instruction))
    return widen_access(vectorizer, instruction);
  if (member_index(instruction) >= 0)
    return emit_member(vectorizer, instruction);
  return is_elementwise(vectorizer->build, instruction) ? emit_elementwise(vectorizer, instruction)
                                                        : emit_per_lane(vectorizer, instruction);
}

static struct parts emit_slots(const struct vectorizer *vectorizer, LLVMValueRef slot) {
  struct build *build = vectorizer->build;
  size_t stride = slot_stride(build, slot);
  LLVMTypeRef type =
      LLVMArrayType2(LLVMInt8TypeInContext(build->context), stride * vectorizer->lanes);
  LLVMValueRef first = ir_stack_slot(build, vectorizer->function, type, LLVMGetAlignment(slot));
  return (struct parts){first, ir_integer(build, 1, true),
                        cpu_offset(build, first, lane_numbers(vectorizer, 64, stride))};
}

static bool is_hint(LLVMValueRef instruction) {
  return ir_calls(instruction, "llvm.lifetime") || ir_calls(instruction, "llvm.assume") ||
         ir_calls(instruction, "llvm.experimental.noalias");
}

void widen_instruction(struct vectorizer *vectorizer, LLVMValueRef instruction) {
  struct build *build = vectorizer->build;
  struct vector_value *value = map_get(&vectorizer->values, instruction);
  struct parts *parts = &value->parts;
  const char *service = cpu_callee(instruction);
  if (is_hint(instruction))
    return;
  if (LLVMIsAAllocaInst(instruction)) {
    *parts = emit_slots(vectorizer, instruction);
  } else if (equals(service, VECTOR_LANE)) {
    *parts = (struct parts){ir_integer(build, 32, 0), ir_integer(build, 1, true),
                            lane_numbers(vectorizer, 32, 1)};
  } else if (equals(service, "barrier")) {
    parts->scalar = widen_barrier(vectorizer, instruction);
  } else if (equals(service, "warp")) {
    *(value->shape.kind == UNIFORM ? &parts->scalar : &parts->wide) =
        widen_warp_operation(vectorizer, instruction);
  } else if (value->shape.kind == UNIFORM) {
    parts->scalar = emit_once(vectorizer, instruction);
  } else {
    parts->wide = emit_wide(vectorizer, instruction);
    if (value->shape.kind == LINEAR)
      emit_linear(vectorizer, instruction, parts);
  }
}

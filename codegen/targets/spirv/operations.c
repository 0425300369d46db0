// Instructions that compute a value. Arithmetic on vectors has been split into lanes in the IR.
#include "codegen/targets/spirv/writer.h"

static part_list result(struct writer *writer, struct scalar type, SpvOp opcode, word_list inputs) {
  word_list all = {0};
  PUSH(writer->build->arena, &all, type_of(writer, type));
  append_words(writer, &all, inputs);
  return only(writer, (struct part){operate(writer, opcode, all), type});
}

static bool is_simple(part_list value) {
  return value.count == 1 && is_native(value.items[0].type);
}

static part_list arithmetic(struct writer *writer, LLVMValueRef value, LLVMOpcode opcode) {
  static const SpvOp logical[] = {SpvOpLogicalAnd, SpvOpLogicalOr, SpvOpLogicalNotEqual};
  part_list a = operand(writer, value, 0), b = operand(writer, value, 1);
  struct scalar type = a.items[0].type;
  spirv_id right = b.items[0].id;
  if (type.bits == 1 && opcode >= LLVMAnd)
    return result(writer, type, logical[opcode - LLVMAnd], WORDS(a.items[0].id, right));
  if (!is_simple(a))
    return limb_arithmetic(writer, opcode, a, b);
  // SPIR-V has no freeze, so a driver might take an unused, overlong shift for undefined behaviour.
  if (opcode >= LLVMShl && opcode <= LLVMAShr && !LLVMIsAConstantInt(LLVMGetOperand(value, 1)))
    right = OP(writer, BitwiseAnd, type_of(writer, type), right,
               number(writer, type.bits, type.bits - 1));
  return result(writer, type, arithmetic_opcode(opcode), WORDS(a.items[0].id, right));
}

static part_list compare_integers(struct writer *writer, LLVMValueRef value) {
  part_list a = operand(writer, value, 0), b = operand(writer, value, 1);
  if (!is_simple(a) || a.items[0].type.kind == POINTER)
    return only(writer, limb_comparison(writer, LLVMGetICmpPredicate(value), a, b));
  return result(writer, integer(1), comparison_opcode(LLVMGetICmpPredicate(value)),
                WORDS(a.items[0].id, b.items[0].id));
}

static part_list compare_reals(struct writer *writer, LLVMValueRef value) {
  static const SpvOp opcodes[LLVMRealPredicateTrue + 1] = {
      [LLVMRealOEQ] = SpvOpFOrdEqual,         [LLVMRealUEQ] = SpvOpFUnordEqual,
      [LLVMRealONE] = SpvOpFOrdNotEqual,      [LLVMRealUNE] = SpvOpFUnordNotEqual,
      [LLVMRealOGT] = SpvOpFOrdGreaterThan,   [LLVMRealOGE] = SpvOpFOrdGreaterThanEqual,
      [LLVMRealUGT] = SpvOpFUnordGreaterThan, [LLVMRealUGE] = SpvOpFUnordGreaterThanEqual,
      [LLVMRealOLT] = SpvOpFOrdLessThan,      [LLVMRealOLE] = SpvOpFOrdLessThanEqual,
      [LLVMRealULT] = SpvOpFUnordLessThan,    [LLVMRealULE] = SpvOpFUnordLessThanEqual,
      [LLVMRealORD] = SpvOpOrdered,           [LLVMRealUNO] = SpvOpUnordered};
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(value);
  if (!opcodes[predicate])
    return only(writer, (struct part){number(writer, 1, predicate), integer(1)});
  return result(writer, integer(1), opcodes[predicate],
                WORDS(scalar_operand(writer, value, 0).id, scalar_operand(writer, value, 1).id));
}

static part_list sign_extend(struct writer *writer, part_list from, part_list shape) {
  if (is_simple(from) && is_simple(shape))
    return result(writer, shape.items[0].type, SpvOpSConvert, WORDS(from.items[0].id));
  return repack(writer, extend(writer, from, 64 * shape.count, true), shape);
}

static part_list convert_real(struct writer *writer, LLVMOpcode opcode, part_list from,
                              part_list shape) {
  static const SpvOp opcodes[] = {SpvOpConvertFToU, SpvOpConvertFToS, SpvOpConvertUToF,
                                  SpvOpConvertSToF, SpvOpFConvert,    SpvOpFConvert};
  if (from.count > 1 || shape.count > 1)
    cannot(writer, "a conversion between a float and an integer of over 128 bits");
  if (!is_simple(from))
    from = extend(writer, from, 0, opcode == LLVMSIToFP);
  struct scalar type = is_simple(shape) ? shape.items[0].type : integer(64);
  return repack(writer, result(writer, type, opcodes[opcode - LLVMFPToUI], WORDS(from.items[0].id)),
                shape);
}

static part_list choose(struct writer *writer, LLVMValueRef select) {
  spirv_id condition = scalar_operand(writer, select, 0).id;
  part_list yes = operand(writer, select, 1), no = operand(writer, select, 2), chosen = {0};
  for (size_t i = 0; i < yes.count; i++)
    append_parts(writer, &chosen,
                 result(writer, yes.items[i].type, SpvOpSelect,
                        WORDS(condition, yes.items[i].id, no.items[i].id)));
  return chosen;
}

// How many parts come before the member that an extract or insert instruction names.
static size_t member_start(struct writer *writer, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(value, 0));
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    LLVMValueRef index = LLVMGetOperand(value, LLVMGetNumOperands(value) - 1);
    if (!LLVMIsAConstantInt(index))
      cannot(writer, "this choice of a vector's lane");
    size_t lane = LLVMIsAConstantInt(index) ? LLVMConstIntGetZExtValue(index) : 0;
    return lane % ir_member_count(type) * shape_of(writer, ir_lane_type(type)).count;
  }
  size_t start = 0;
  for (unsigned i = 0; i < LLVMGetNumIndices(value); i++) {
    for (unsigned before = 0; before < LLVMGetIndices(value)[i]; before++)
      start += shape_of(writer, ir_member_type(type, before)).count;
    type = ir_member_type(type, LLVMGetIndices(value)[i]);
  }
  return start;
}

static part_list insert(struct writer *writer, LLVMValueRef value) {
  part_list whole = {0}, member = operand(writer, value, 1);
  append_parts(writer, &whole, operand(writer, value, 0));
  for (size_t i = 0, start = member_start(writer, value); i < member.count; i++)
    whole.items[start + i] = member.items[i];
  return whole;
}

static part_list shuffle(struct writer *writer, LLVMValueRef value) {
  part_list both = {0}, chosen = {0};
  append_parts(writer, &both, operand(writer, value, 0));
  append_parts(writer, &both, operand(writer, value, 1));
  size_t size = shape_of(writer, ir_lane_type(LLVMTypeOf(value))).count;
  for (unsigned i = 0; i < LLVMGetNumMaskElements(value); i++) {
    int lane = LLVMGetMaskValue(value, i);
    append_parts(writer, &chosen, (part_list){both.items + (lane < 0 ? 0 : lane) * size, size, 0});
  }
  return chosen;
}

static part_list allocate(struct writer *writer, LLVMValueRef alloca) {
  size_t size = ir_size(writer->build, LLVMGetAllocatedType(alloca)) *
                LLVMConstIntGetZExtValue(LLVMGetOperand(alloca, 0));
  struct part slot = stack_slot(writer, size, LLVMGetAlignment(alloca));
  return only(writer, cast_space(writer, slot, ir_space(alloca)));
}

static part_list translate_scalar(struct writer *writer, LLVMValueRef value, part_list shape) {
  LLVMOpcode opcode = opcode_of(value);
  if (opcode >= LLVMAdd && opcode <= LLVMXor)
    return arithmetic(writer, value, opcode);
  if (opcode >= LLVMFPToUI && opcode <= LLVMFPExt)
    return convert_real(writer, opcode, operand(writer, value, 0), shape);
  switch (opcode) {
  case LLVMTrunc:
  case LLVMZExt:
  case LLVMPtrToInt:
  case LLVMPtrToAddr:
  case LLVMIntToPtr:
    return repack(writer, operand(writer, value, 0), shape);
  case LLVMSExt:
    return sign_extend(writer, operand(writer, value, 0), shape);
  case LLVMFNeg:
    return result(writer, shape.items[0].type, SpvOpFNegate,
                  WORDS(scalar_operand(writer, value, 0).id));
  case LLVMICmp:
    return compare_integers(writer, value);
  case LLVMFCmp:
    return compare_reals(writer, value);
  case LLVMGetElementPtr:
    return only(writer, element_address(writer, value));
  case LLVMAddrSpaceCast:
    return only(writer, cast_space(writer, scalar_operand(writer, value, 0), ir_space(value)));
  case LLVMAlloca:
    return allocate(writer, value);
  default:
    cannot(writer, "this operation");
    return shape;
  }
}

part_list translate(struct writer *writer, LLVMValueRef value) {
  part_list shape = shape_of(writer, LLVMTypeOf(value));
  if (ir_accessed_pointer(value))
    return access_memory(writer, value);
  switch (opcode_of(value)) {
  case LLVMCall:
    return write_call(writer, value);
  case LLVMFence:
    write_fence(writer, value);
    return shape;
  case LLVMFreeze:
    return operand(writer, value, 0);
  case LLVMBitCast:
    return repack(writer, operand(writer, value, 0), shape);
  case LLVMSelect:
    return choose(writer, value);
  case LLVMExtractValue:
  case LLVMExtractElement:
    return (part_list){operand(writer, value, 0).items + member_start(writer, value), shape.count,
                       0};
  case LLVMInsertValue:
  case LLVMInsertElement:
    return insert(writer, value);
  case LLVMShuffleVector:
    return shuffle(writer, value);
  default:
    if (!ir_has_members(LLVMTypeOf(value)))
      return translate_scalar(writer, value, shape);
    cannot(writer, "this operation on a vector");
    return shape;
  }
}

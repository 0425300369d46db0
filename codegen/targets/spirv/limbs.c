// Arithmetic on integers of a width that SPIR-V lacks, as 64-bit limbs with the lowest first.
// Division of more than one limb has been expanded in the IR.
#include "codegen/targets/spirv/writer.h"

#include <stddef.h>

#define ON_LIMBS(opcode, ...) OP(writer, opcode, integer_type(writer, 64), __VA_ARGS__)
#define TEST(opcode, a, b) OP(writer, opcode, integer_type(writer, 1), a, b)
#define LIMB(value) number(writer, 64, value)

SpvOp comparison_opcode(LLVMIntPredicate predicate) {
  static const SpvOp opcodes[] = {
      SpvOpIEqual,    SpvOpINotEqual,      SpvOpUGreaterThan, SpvOpUGreaterThanEqual,
      SpvOpULessThan, SpvOpULessThanEqual, SpvOpSGreaterThan, SpvOpSGreaterThanEqual,
      SpvOpSLessThan, SpvOpSLessThanEqual};
  return opcodes[predicate - LLVMIntEQ];
}

SpvOp arithmetic_opcode(LLVMOpcode opcode) {
  static const SpvOp opcodes[] = {[LLVMAdd] = SpvOpIAdd,
                                  [LLVMFAdd] = SpvOpFAdd,
                                  [LLVMSub] = SpvOpISub,
                                  [LLVMFSub] = SpvOpFSub,
                                  [LLVMMul] = SpvOpIMul,
                                  [LLVMFMul] = SpvOpFMul,
                                  [LLVMUDiv] = SpvOpUDiv,
                                  [LLVMSDiv] = SpvOpSDiv,
                                  [LLVMFDiv] = SpvOpFDiv,
                                  [LLVMURem] = SpvOpUMod,
                                  [LLVMSRem] = SpvOpSRem,
                                  [LLVMFRem] = SpvOpFRem,
                                  [LLVMShl] = SpvOpShiftLeftLogical,
                                  [LLVMLShr] = SpvOpShiftRightLogical,
                                  [LLVMAShr] = SpvOpShiftRightArithmetic,
                                  [LLVMAnd] = SpvOpBitwiseAnd,
                                  [LLVMOr] = SpvOpBitwiseOr,
                                  [LLVMXor] = SpvOpBitwiseXor};
  return opcodes[opcode];
}

static spirv_id filler(struct writer *writer, spirv_id top, bool is_signed) {
  return is_signed ? ON_LIMBS(ShiftRightArithmetic, top, LIMB(63)) : LIMB(0);
}

// Whole limbs, enough for the value and for `bits`.
part_list extend(struct writer *writer, part_list value, unsigned bits, bool is_signed) {
  if (!value.count)
    unreachable();
  part_list limbs = {0};
  EACH(part, value) {
    struct part limb = convert(writer, *part, integer(64));
    spirv_id spare = is_signed && part->type.bits < 64 ? LIMB(64 - part->type.bits) : 0;
    if (spare)
      limb.id = ON_LIMBS(ShiftRightArithmetic, ON_LIMBS(ShiftLeftLogical, limb.id, spare), spare);
    PUSH(writer->build->arena, &limbs, limb);
  }
  while (limbs.count * 64 < bits)
    PUSH(writer->build->arena, &limbs,
         (struct part){filler(writer, limbs.items[limbs.count - 1].id, is_signed), integer(64)});
  return limbs;
}

// Adds to or subtracts from one limb, and carries into those above.
static void accumulate(struct writer *writer, part_list sum, size_t at, spirv_id value,
                       bool subtracts) {
  for (; at < sum.count; at++) {
    spirv_id old = sum.items[at].id;
    sum.items[at].id = subtracts ? ON_LIMBS(ISub, old, value) : ON_LIMBS(IAdd, old, value);
    if (at + 1 < sum.count)
      value = ON_LIMBS(Select, TEST(ULessThan, subtracts ? old : sum.items[at].id, value), LIMB(1),
                       LIMB(0));
  }
}

static void multiply(struct writer *writer, part_list product, part_list a, part_list b) {
  EACH(limb, product) {
    limb->id = LIMB(0);
  }
  for (size_t i = 0; i < a.count; i++)
    for (size_t j = 0; i + j < a.count; j++) {
      spirv_id x = a.items[i].id, y = b.items[j].id;
      accumulate(writer, product, i + j, ON_LIMBS(IMul, x, y), false);
      if (i + j + 1 < a.count)
        accumulate(writer, product, i + j + 1,
                   call_math(writer, integer_type(writer, 64), OpenCLstd_UMul_hi, WORDS(x, y)),
                   false);
    }
}

// The limb that a shift by `distance` whole limbs brings to `at`; `step` is the way that it looks.
static spirv_id arriving(struct writer *writer, part_list limbs, long at, int step,
                         spirv_id distance, spirv_id outside) {
  for (uint64_t i = 0; at >= 0 && at < (long)limbs.count; i++, at += step)
    outside = ON_LIMBS(Select, TEST(IEqual, distance, LIMB(i)), limbs.items[at].id, outside);
  return outside;
}

static void shift(struct writer *writer, LLVMOpcode opcode, part_list result, part_list a,
                  spirv_id amount) {
  int step = opcode == LLVMShl ? -1 : 1;
  SpvOp forth = step < 0 ? SpvOpShiftLeftLogical : SpvOpShiftRightLogical;
  SpvOp back = step < 0 ? SpvOpShiftRightLogical : SpvOpShiftLeftLogical;
  spirv_id type = integer_type(writer, 64), whole = ON_LIMBS(ShiftRightLogical, amount, LIMB(6));
  spirv_id bits = ON_LIMBS(BitwiseAnd, amount, LIMB(63)), rest = ON_LIMBS(ISub, LIMB(63), bits);
  spirv_id outside = filler(writer, a.items[a.count - 1].id, opcode == LLVMAShr);
  for (long i = 0; i < (long)a.count; i++) {
    spirv_id near = arriving(writer, a, i, step, whole, outside);
    spirv_id far = arriving(writer, a, i + step, step, whole, outside);
    // Two steps, because a shift by 64 is undefined.
    far = operate(writer, back, WORDS(type, far, LIMB(1)));
    far = operate(writer, back, WORDS(type, far, rest));
    result.items[i].id = ON_LIMBS(BitwiseOr, operate(writer, forth, WORDS(type, near, bits)), far);
  }
}

part_list limb_arithmetic(struct writer *writer, LLVMOpcode opcode, part_list a, part_list b) {
  bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
  part_list x = extend(writer, a, 0, is_signed || opcode == LLVMAShr);
  part_list y = extend(writer, b, 0, is_signed), result = {0};
  append_parts(writer, &result, x);
  if (opcode == LLVMMul)
    multiply(writer, result, x, y);
  else if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
    shift(writer, opcode, result, x, y.items[0].id);
  else
    for (size_t i = 0; i < x.count; i++) {
      if (opcode == LLVMAdd || opcode == LLVMSub)
        accumulate(writer, result, i, y.items[i].id, opcode == LLVMSub);
      else
        result.items[i].id = operate(writer, arithmetic_opcode(opcode),
                                     WORDS(integer_type(writer, 64), x.items[i].id, y.items[i].id));
    }
  return repack(writer, result, a);
}

// The highest limb that differs decides, and only the top one has a sign.
struct part limb_comparison(struct writer *writer, LLVMIntPredicate predicate, part_list a,
                            part_list b) {
  bool is_signed = predicate >= LLVMIntSGT;
  part_list x = extend(writer, a, 0, is_signed), y = extend(writer, b, 0, is_signed);
  spirv_id type = integer_type(writer, 1), result = 0;
  for (size_t i = 0; i < x.count && i < y.count; i++) {
    int to_unsigned = is_signed && i + 1 < x.count ? LLVMIntSGT - LLVMIntUGT : 0;
    spirv_id here = operate(writer, comparison_opcode(predicate - to_unsigned),
                            WORDS(type, x.items[i].id, y.items[i].id));
    result = i ? OP(writer, Select, type, TEST(IEqual, x.items[i].id, y.items[i].id), result, here)
               : here;
  }
  return (struct part){result, integer(1)};
}

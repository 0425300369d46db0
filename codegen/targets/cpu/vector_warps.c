// Barriers and warp operations of a vector. One that makes a warp operation is exactly a warp, so
// it needs no other's help.
#include "codegen/targets/cpu/vector.h"

static unsigned operation_of(LLVMValueRef call) {
  return (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, WARP_OPERATION));
}

static bool differs(const struct vectorizer *vectorizer, LLVMValueRef call, unsigned operand) {
  return lane_shape(vectorizer, LLVMGetOperand(call, operand)).kind > UNIFORM;
}

enum variance warp_variance(const struct vectorizer *vectorizer, LLVMValueRef call) {
  bool varies =
      operation_of(call) == CPU_READ_LANE
          ? differs(vectorizer, call, WARP_SOURCE) && differs(vectorizer, call, WARP_VALUE)
          : operation_of(call) == CPU_BALLOT && differs(vectorizer, call, WARP_MASK);
  return varies ? VARYING : UNIFORM;
}

static LLVMValueRef votes_of(const struct vectorizer *vectorizer, LLVMValueRef vote) {
  LLVMValueRef ayes = LLVMBuildIsNotNull(vectorizer->build->builder, wide_of(vectorizer, vote), "");
  return mask_bits(vectorizer, lanes_where(vectorizer, ayes));
}

LLVMValueRef widen_barrier(const struct vectorizer *vectorizer, LLVMValueRef call) {
  struct build *build = vectorizer->build;
  LLVMValueRef votes = votes_of(vectorizer, LLVMGetOperand(call, 0));
  LLVMValueRef arguments[] = {
      ir_call_intrinsic(build, "llvm.ctpop", cpu_word_type(build), &votes, 1),
      scalar_of(vectorizer, LLVMGetOperand(call, 1))};
  return ir_call(build, LLVMGetCalledValue(call), arguments, COUNT(arguments));
}

static LLVMValueRef spill(const struct vectorizer *vectorizer, LLVMValueRef wide) {
  LLVMValueRef slot = ir_stack_slot(vectorizer->build, vectorizer->function, LLVMTypeOf(wide), 0);
  LLVMBuildStore(vectorizer->build->builder, wide, slot);
  return slot;
}

// LLVM makes this a shuffle once the sources are constant, and else what the processor has.
static LLVMValueRef permute(const struct vectorizer *vectorizer, LLVMValueRef values,
                            LLVMValueRef sources) {
  struct build *build = vectorizer->build;
  LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(values));
  if (LLVMIsAConstantDataVector(sources))
    return LLVMBuildShuffleVector(build->builder, values, result, sources, "");
  for (unsigned i = 0; i < CPU_WARP; i++) {
    LLVMValueRef lane = ir_integer(build, 32, i);
    LLVMValueRef source = LLVMBuildExtractElement(build->builder, sources, lane, "");
    result = LLVMBuildInsertElement(build->builder, result,
                                    LLVMBuildExtractElement(build->builder, values, source, ""),
                                    lane, "");
  }
  return result;
}

// A lane outside the group has no defined value. Where it costs little, the reader gets its own.
static LLVMValueRef read_lane(const struct vectorizer *vectorizer, LLVMValueRef call) {
  struct build *build = vectorizer->build;
  LLVMBuilderRef builder = build->builder;
  LLVMValueRef value = LLVMGetOperand(call, WARP_VALUE), source = LLVMGetOperand(call, WARP_SOURCE);
  if (!differs(vectorizer, call, WARP_VALUE))
    return scalar_of(vectorizer, value);
  LLVMValueRef values = wide_of(vectorizer, value), last = ir_integer(build, 32, CPU_WARP - 1);
  if (!differs(vectorizer, call, WARP_SOURCE))
    return LLVMBuildExtractElement(builder, LLVMBuildFreeze(builder, values, ""),
                                   LLVMBuildAnd(builder, scalar_of(vectorizer, source), last, ""),
                                   "");
  LLVMValueRef sources =
      LLVMBuildAnd(builder, wide_of(vectorizer, source), vector_splat(vectorizer, last), "");
  LLVMValueRef group =
      LLVMBuildAnd(builder, vector_splat(vectorizer, mask_bits(vectorizer, vectorizer->mask)),
                   wide_of(vectorizer, LLVMGetOperand(call, WARP_MASK)), "");
  LLVMValueRef bits =
      LLVMBuildShl(builder, vector_splat(vectorizer, ir_integer(build, 32, 1)), sources, "");
  return vector_blend(vectorizer,
                      LLVMBuildIsNotNull(builder, LLVMBuildAnd(builder, group, bits, ""), ""),
                      permute(vectorizer, values, sources), values);
}

static void announce_meeting(const struct vectorizer *vectorizer, LLVMValueRef call) {
  LLVMValueRef arguments[] = {
      vectorizer->first_thread,
      mask_bits(vectorizer, vectorizer->mask),
      LLVMGetOperand(call, WARP_OPERATION),
      spill(vectorizer, wide_of(vectorizer, LLVMGetOperand(call, WARP_MASK))),
      spill(vectorizer, wide_of(vectorizer, LLVMGetOperand(call, WARP_SOURCE))),
      scalar_of(vectorizer, LLVMGetOperand(call, WARP_SITE))};
  cpu_call(vectorizer->build, "meet", NULL, arguments, COUNT(arguments));
}

LLVMValueRef widen_warp_operation(struct vectorizer *vectorizer, LLVMValueRef call) {
  if (vectorizer->build->settings->check)
    announce_meeting(vectorizer, call);
  if (operation_of(call) == CPU_READ_LANE)
    return read_lane(vectorizer, call);
  if (operation_of(call) != CPU_BALLOT)
    return mask_bits(vectorizer, vectorizer->mask);
  LLVMBuilderRef builder = vectorizer->build->builder;
  LLVMValueRef votes = votes_of(vectorizer, LLVMGetOperand(call, WARP_VALUE)),
               mask = LLVMGetOperand(call, WARP_MASK);
  return differs(vectorizer, call, WARP_MASK)
             ? LLVMBuildAnd(builder, vector_splat(vectorizer, votes), wide_of(vectorizer, mask), "")
             : LLVMBuildAnd(builder, votes, scalar_of(vectorizer, mask), "");
}

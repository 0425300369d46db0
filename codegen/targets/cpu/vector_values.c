// Values with an element for each lane, and the two ways to run an instruction as it is.

#include "codegen/targets/cpu/vector.h"

bool is_plain(LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind) {
    unsigned bits = LLVMGetIntTypeWidth(type);
    return bits == 8 || bits == 16 || bits == 32 || bits == 64;
  }
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
         kind == LLVMPointerTypeKind;
}

bool can_widen(LLVMTypeRef type) {
  enum { MOST_MEMBERS = 16 };
  if (!ir_has_members(type))
    return is_plain(type) || LLVMGetTypeKind(type) == LLVMVoidTypeKind ||
           (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64);
  bool fits = ir_member_count(type) && ir_member_count(type) <= MOST_MEMBERS;
  for (size_t i = 0; fits && i < ir_member_count(type); i++)
    fits = !ir_has_members(ir_member_type(type, i)) && can_widen(ir_member_type(type, i));
  return fits;
}

LLVMTypeRef wide_type(const struct vectorizer *vectorizer, LLVMTypeRef type) {
  if (!ir_has_members(type))
    return LLVMVectorType(type, vectorizer->lanes);
  unsigned count = (unsigned)ir_member_count(type);
  LLVMTypeRef *members = NEW(vectorizer->build->arena, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++)
    members[i] = wide_type(vectorizer, ir_member_type(type, i));
  return LLVMStructTypeInContext(vectorizer->build->context, members, count, false);
}

static LLVMValueRef get_member(struct build *build, LLVMValueRef whole, unsigned index) {
  return LLVMGetTypeKind(LLVMTypeOf(whole)) == LLVMVectorTypeKind
             ? LLVMBuildExtractElement(build->builder, whole, ir_integer(build, 32, index), "")
             : LLVMBuildExtractValue(build->builder, whole, index, "");
}

static LLVMValueRef set_member(struct build *build, LLVMValueRef whole, unsigned index,
                               LLVMValueRef member) {
  return LLVMGetTypeKind(LLVMTypeOf(whole)) == LLVMVectorTypeKind
             ? LLVMBuildInsertElement(build->builder, whole, member, ir_integer(build, 32, index),
                                      "")
             : LLVMBuildInsertValue(build->builder, whole, member, index, "");
}

LLVMValueRef vector_splat(const struct vectorizer *vectorizer, LLVMValueRef scalar) {
  struct build *build = vectorizer->build;
  LLVMTypeRef type = LLVMTypeOf(scalar);
  LLVMValueRef wide = LLVMGetPoison(wide_type(vectorizer, type));
  if (!ir_has_members(type))
    return LLVMBuildShuffleVector(build->builder, set_member(build, wide, 0, scalar), wide,
                                  lane_numbers(vectorizer, 32, 0), "");
  for (unsigned i = 0; i < ir_member_count(type); i++)
    wide = set_member(build, wide, i, vector_splat(vectorizer, get_member(build, scalar, i)));
  return wide;
}

LLVMValueRef lane_numbers(const struct vectorizer *vectorizer, unsigned bits, size_t step) {
  LLVMValueRef numbers[CPU_WARP];
  for (unsigned i = 0; i < vectorizer->lanes; i++)
    numbers[i] = ir_integer(vectorizer->build, bits, i * step);
  return LLVMConstVector(numbers, vectorizer->lanes);
}

LLVMValueRef vector_blend(const struct vectorizer *vectorizer, LLVMValueRef condition,
                          LLVMValueRef chosen, LLVMValueRef otherwise) {
  struct build *build = vectorizer->build;
  if (LLVMGetTypeKind(LLVMTypeOf(chosen)) == LLVMVectorTypeKind)
    return LLVMBuildSelect(build->builder, condition, chosen, otherwise, "");
  LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(chosen));
  for (unsigned i = 0; i < ir_member_count(LLVMTypeOf(chosen)); i++)
    result = set_member(build, result, i,
                        vector_blend(vectorizer, condition, get_member(build, chosen, i),
                                     get_member(build, otherwise, i)));
  return result;
}

LLVMValueRef mask_bits(const struct vectorizer *vectorizer, LLVMValueRef mask) {
  struct build *build = vectorizer->build;
  LLVMValueRef bits = LLVMBuildBitCast(build->builder, mask,
                                       LLVMIntTypeInContext(build->context, vectorizer->lanes), "");
  return LLVMBuildZExt(build->builder, bits, cpu_word_type(build), "");
}

// An idle lane's condition may be poison.
LLVMValueRef lanes_where(const struct vectorizer *vectorizer, LLVMValueRef condition) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  return LLVMBuildAnd(builder, vectorizer->mask, LLVMBuildFreeze(builder, condition, ""), "");
}

struct parts lane_parts(const struct vectorizer *vectorizer, LLVMValueRef value) {
  const struct vector_value *known = map_get(&vectorizer->values, value);
  struct parts parts = known ? known->parts : (struct parts){.scalar = value};
  if (lane_shape(vectorizer, value).kind != LINEAR)
    parts.exact = ir_integer(vectorizer->build, 1, parts.scalar != NULL);
  return parts;
}

LLVMValueRef scalar_of(const struct vectorizer *vectorizer, LLVMValueRef value) {
  return lane_parts(vectorizer, value).scalar;
}

LLVMValueRef wide_of(const struct vectorizer *vectorizer, LLVMValueRef value) {
  struct parts parts = lane_parts(vectorizer, value);
  return parts.wide ? parts.wide : vector_splat(vectorizer, parts.scalar);
}

LLVMBasicBlockRef vector_block(const struct vectorizer *vectorizer) {
  return LLVMAppendBasicBlockInContext(vectorizer->build->context, vectorizer->function, "");
}

static LLVMValueRef in_lane(const struct vectorizer *vectorizer, LLVMValueRef value,
                            LLVMValueRef lane) {
  struct build *build = vectorizer->build;
  struct parts parts = lane_parts(vectorizer, value);
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!lane || !parts.wide)
    return parts.scalar;
  if (!ir_has_members(type))
    return LLVMBuildExtractElement(build->builder, parts.wide, lane, "");
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < ir_member_count(type); i++)
    result = set_member(
        build, result, i,
        LLVMBuildExtractElement(build->builder, get_member(build, parts.wide, i), lane, ""));
  return result;
}

static LLVMValueRef emit_copy(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                              LLVMValueRef lane) {
  LLVMValueRef copy = LLVMInstructionClone(instruction);
  for (int i = 0; i < LLVMGetNumOperands(copy); i++)
    LLVMSetOperand(copy, i, in_lane(vectorizer, LLVMGetOperand(instruction, i), lane));
  LLVMInsertIntoBuilder(vectorizer->build->builder, copy);
  return copy;
}

LLVMValueRef emit_once(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  return emit_copy(vectorizer, instruction, NULL);
}

// Results gather in memory, which is faster than changing a vector at a lane that is not constant.
static void store_lane(struct vectorizer *vectorizer, LLVMValueRef value, unsigned member,
                       LLVMValueRef lane) {
  struct build *build = vectorizer->build;
  while (vectorizer->scratch.count <= member)
    PUSH(build->arena, &vectorizer->scratch,
         ir_stack_slot(build, vectorizer->function,
                       LLVMArrayType2(LLVMInt64TypeInContext(build->context), vectorizer->lanes),
                       64));
  LLVMValueRef slot = vectorizer->scratch.items[member];
  if (!is_plain(LLVMTypeOf(value)))
    value = LLVMBuildZExt(build->builder, value, LLVMInt64TypeInContext(build->context), "");
  LLVMBuildStore(build->builder, value,
                 LLVMBuildGEP2(build->builder, LLVMTypeOf(value), slot, &lane, 1, ""));
}

static LLVMValueRef load_lanes(const struct vectorizer *vectorizer, LLVMTypeRef type,
                               unsigned member) {
  struct build *build = vectorizer->build;
  LLVMTypeRef stored = is_plain(type) ? type : LLVMInt64TypeInContext(build->context);
  LLVMValueRef wide = LLVMBuildLoad2(build->builder, wide_type(vectorizer, stored),
                                     vectorizer->scratch.items[member], "");
  LLVMSetAlignment(wide, 64);
  return LLVMBuildTruncOrBitCast(build->builder, wide, wide_type(vectorizer, type), "");
}

static LLVMValueRef collect(const struct vectorizer *vectorizer, LLVMTypeRef type) {
  if (!ir_has_members(type))
    return load_lanes(vectorizer, type, 0);
  LLVMValueRef wide = LLVMGetPoison(wide_type(vectorizer, type));
  for (unsigned i = 0; i < ir_member_count(type); i++)
    wide =
        set_member(vectorizer->build, wide, i, load_lanes(vectorizer, ir_member_type(type, i), i));
  return wide;
}

LLVMValueRef emit_per_lane(struct vectorizer *vectorizer, LLVMValueRef instruction) {
  struct build *build = vectorizer->build;
  LLVMBuilderRef builder = build->builder;
  LLVMBasicBlockRef before = LLVMGetInsertBlock(builder), loop = vector_block(vectorizer),
                    after = vector_block(vectorizer);
  LLVMValueRef active = mask_bits(vectorizer, vectorizer->mask);
  LLVMBuildBr(builder, loop);
  LLVMPositionBuilderAtEnd(builder, loop);
  LLVMValueRef rest = LLVMBuildPhi(builder, cpu_word_type(build), "");
  LLVMValueRef lane = ir_call_intrinsic(build, "llvm.cttz", cpu_word_type(build),
                                        (LLVMValueRef[]){rest, ir_integer(build, 1, true)}, 2);
  LLVMValueRef result = emit_copy(vectorizer, instruction, lane);
  LLVMTypeRef type = LLVMTypeOf(result);
  bool is_used = LLVMGetFirstUse(instruction);
  if (is_used && !ir_has_members(type))
    store_lane(vectorizer, result, 0, lane);
  for (unsigned i = 0; is_used && ir_has_members(type) && i < ir_member_count(type); i++)
    store_lane(vectorizer, get_member(build, result, i), i, lane);
  LLVMValueRef later =
      LLVMBuildAnd(builder, rest, LLVMBuildSub(builder, rest, ir_integer(build, 32, 1), ""), "");
  LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, later, ""), loop, after);
  LLVMAddIncoming(rest, (LLVMValueRef[]){active, later}, (LLVMBasicBlockRef[]){before, loop}, 2);
  LLVMPositionBuilderAtEnd(builder, after);
  return is_used ? collect(vectorizer, type) : NULL;
}

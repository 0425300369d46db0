// Loads and stores of a vector. Where the lanes' addresses are likely to be consecutive, a test
// chooses between one access for all of them and the general way.
#include "codegen/targets/cpu/vector.h"

#include <string.h>

typedef LLVMValueRef emitter(struct vectorizer *vectorizer, LLVMValueRef instruction);

static LLVMValueRef choose(struct vectorizer *vectorizer, LLVMValueRef instruction,
                           LLVMValueRef likely, emitter *fast, emitter *general) {
  struct build *build = vectorizer->build;
  LLVMBuilderRef builder = build->builder;
  if (LLVMIsAConstantInt(likely))
    return (LLVMIsNull(likely) ? general : fast)(vectorizer, instruction);
  LLVMBasicBlockRef ways[] = {vector_block(vectorizer), vector_block(vectorizer)},
                    join = vector_block(vectorizer);
  likely = ir_call_intrinsic(build, "llvm.expect", LLVMTypeOf(likely),
                             (LLVMValueRef[]){likely, ir_integer(build, 1, true)}, 2);
  LLVMBuildCondBr(builder, likely, ways[0], ways[1]);
  LLVMValueRef results[2];
  for (int i = 0; i < 2; i++) {
    LLVMPositionBuilderAtEnd(builder, ways[i]);
    results[i] = (i ? general : fast)(vectorizer, instruction);
    ways[i] = LLVMGetInsertBlock(builder);
    LLVMBuildBr(builder, join);
  }
  LLVMPositionBuilderAtEnd(builder, join);
  if (!LLVMGetFirstUse(instruction))
    return NULL;
  LLVMValueRef result = LLVMBuildPhi(builder, LLVMTypeOf(results[0]), "");
  LLVMAddIncoming(result, results, ways, 2);
  return result;
}

static LLVMValueRef call_masked(const struct vectorizer *vectorizer, const char *name,
                                LLVMValueRef access, LLVMValueRef address) {
  struct build *build = vectorizer->build;
  LLVMTypeRef types[] = {wide_type(vectorizer, ir_accessed_type(access)), LLVMTypeOf(address)};
  LLVMValueRef intrinsic = LLVMGetIntrinsicDeclaration(
      build->module, LLVMLookupIntrinsicID(name, strlen(name)), types, COUNT(types));
  return ir_call(build, intrinsic,
                 LLVMIsALoadInst(access)
                     ? (LLVMValueRef[]){address, vectorizer->mask, LLVMConstNull(types[0])}
                     : (LLVMValueRef[]){wide_of(vectorizer, LLVMGetOperand(access, 0)), address,
                                        vectorizer->mask},
                 3);
}

static LLVMValueRef masked_row(struct vectorizer *vectorizer, LLVMValueRef access) {
  return call_masked(vectorizer, LLVMIsALoadInst(access) ? "llvm.masked.load" : "llvm.masked.store",
                     access, scalar_of(vectorizer, ir_accessed_pointer(access)));
}

static LLVMValueRef scattered(struct vectorizer *vectorizer, LLVMValueRef access) {
  return call_masked(vectorizer,
                     LLVMIsALoadInst(access) ? "llvm.masked.gather" : "llvm.masked.scatter", access,
                     wide_of(vectorizer, ir_accessed_pointer(access)));
}

static LLVMValueRef whole_row(struct vectorizer *vectorizer, LLVMValueRef access) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  LLVMValueRef address = scalar_of(vectorizer, ir_accessed_pointer(access));
  LLVMValueRef row =
      LLVMIsALoadInst(access)
          ? LLVMBuildLoad2(builder, wide_type(vectorizer, LLVMTypeOf(access)), address, "")
          : LLVMBuildStore(builder, wide_of(vectorizer, LLVMGetOperand(access, 0)), address);
  LLVMSetAlignment(row, 1);
  return row;
}

static LLVMValueRef strided(struct vectorizer *vectorizer, LLVMValueRef access) {
  struct build *build = vectorizer->build;
  LLVMValueRef pointer = ir_accessed_pointer(access);
  LLVMValueRef row = LLVMIsALoadInst(access)
                         ? LLVMGetPoison(wide_type(vectorizer, LLVMTypeOf(access)))
                         : wide_of(vectorizer, LLVMGetOperand(access, 0));
  for (unsigned i = 0; i < vectorizer->lanes; i++) {
    LLVMValueRef lane = ir_integer(build, 32, i), one;
    LLVMValueRef address =
        cpu_offset(build, scalar_of(vectorizer, pointer),
                   ir_integer(build, 64, i * lane_shape(vectorizer, pointer).stride));
    if (LLVMIsALoadInst(access))
      row = LLVMBuildInsertElement(
          build->builder, row,
          one = LLVMBuildLoad2(build->builder, LLVMTypeOf(access), address, ""), lane, "");
    else
      one = LLVMBuildStore(build->builder, LLVMBuildExtractElement(build->builder, row, lane, ""),
                           address);
    LLVMSetAlignment(one, 1);
  }
  return row;
}

static LLVMValueRef broadcast(struct vectorizer *vectorizer, LLVMValueRef load) {
  return vector_splat(vectorizer, emit_once(vectorizer, load));
}

static LLVMValueRef are_all_active(const struct vectorizer *vectorizer) {
  struct build *build = vectorizer->build;
  return LLVMBuildICmp(build->builder, LLVMIntEQ, mask_bits(vectorizer, vectorizer->mask),
                       ir_integer(build, 32, (1ULL << vectorizer->lanes) - 1), "");
}

// AVX2 can mask words and larger elements. AVX-512 can mask any, and can gather those.
static LLVMValueRef any_addresses(struct vectorizer *vectorizer, LLVMValueRef access) {
  bool gathers =
      vectorizer->level == 4 && ir_size(vectorizer->build, ir_accessed_type(access)) >= 4;
  return (gathers ? scattered : emit_per_lane)(vectorizer, access);
}

static LLVMValueRef partial_row(struct vectorizer *vectorizer, LLVMValueRef access) {
  size_t size = ir_size(vectorizer->build, ir_accessed_type(access));
  if (vectorizer->level < 3 || (vectorizer->level == 3 && size < 4))
    return emit_per_lane(vectorizer, access);
  return choose(vectorizer, access, lane_parts(vectorizer, ir_accessed_pointer(access)).exact,
                masked_row, any_addresses);
}

// Shared memory's address is the first field of the block.
bool is_in_cache(const struct vectorizer *vectorizer, LLVMValueRef pointer) {
  LLVMValueRef base = ir_base_object(pointer);
  return LLVMIsAAllocaInst(base) ||
         (LLVMIsALoadInst(base) &&
          LLVMGetOperand(base, 0) == LLVMGetParam(vectorizer->function, BLOCK_PARAMETER));
}

// Masked loads stream from memory at a third of the speed of plain ones on AMD's processors.
LLVMValueRef widen_access(struct vectorizer *vectorizer, LLVMValueRef access) {
  struct build *build = vectorizer->build;
  LLVMTypeRef type = ir_accessed_type(access);
  if (!is_plain(type) || ir_is_atomic_access(access) || LLVMGetVolatile(access))
    return emit_per_lane(vectorizer, access);
  LLVMValueRef pointer = ir_accessed_pointer(access), exact = lane_parts(vectorizer, pointer).exact;
  struct shape shape = lane_shape(vectorizer, pointer);
  if (shape.kind == LINEAR && !shape.stride && LLVMIsALoadInst(access))
    return choose(vectorizer, access, exact, broadcast, any_addresses);
  if (!shape.stride)
    return any_addresses(vectorizer, access);
  bool is_row = shape.stride == (int64_t)ir_size(build, type);
  if (is_row && vectorizer->level == 4 && is_in_cache(vectorizer, pointer))
    return partial_row(vectorizer, access);
  return choose(vectorizer, access,
                LLVMBuildAnd(build->builder, exact, are_all_active(vectorizer), ""),
                is_row ? whole_row : strided, is_row ? partial_row : any_addresses);
}

static LLVMValueRef check_all_lanes(struct vectorizer *vectorizer, LLVMValueRef call) {
  LLVMValueRef lanes = mask_bits(vectorizer, vectorizer->mask), copy = emit_once(vectorizer, call);
  LLVMSetOperand(copy, ACCESS_LANES, lanes);
  if (equals(cpu_callee(call), "access"))
    LLVMSetOperand(
        copy, ACCESS_STRIDE,
        ir_integer(vectorizer->build, 64,
                   (uint64_t)lane_shape(vectorizer, LLVMGetOperand(call, ACCESS_ADDRESS)).stride));
  return copy;
}

LLVMValueRef widen_check(struct vectorizer *vectorizer, LLVMValueRef call) {
  struct build *build = vectorizer->build;
  LLVMValueRef exact = ir_integer(build, 1, true);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    LLVMValueRef operand = LLVMGetOperand(call, i);
    struct shape shape = lane_shape(vectorizer, operand);
    bool is_address = i == ACCESS_ADDRESS && equals(cpu_callee(call), "access");
    if (shape.kind == VARYING || (!is_address && shape.stride != (i == ACCESS_THREAD)))
      return emit_per_lane(vectorizer, call);
    exact = LLVMBuildAnd(build->builder, exact, lane_parts(vectorizer, operand).exact, "");
  }
  return choose(vectorizer, call, exact, check_all_lanes, emit_per_lane);
}

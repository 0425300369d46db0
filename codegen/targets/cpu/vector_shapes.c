// Finds the values that are the same in all lanes, and those that grow by a fixed stride from lane
// to lane. An address of the second kind lets one load or store serve the whole vector.
#include "codegen/targets/cpu/vector.h"

static const struct shape uniform = {UNIFORM, 0}, varying = {VARYING, 0};

struct shape lane_shape(const struct vectorizer *vectorizer, LLVMValueRef value) {
  if (!LLVMIsAInstruction(value))
    return uniform;
  const struct vector_value *known = map_get(&vectorizer->values, value);
  return known ? known->shape : (struct shape){UNSEEN, 0};
}

static struct shape meet(struct shape a, struct shape b) {
  if (a.kind == UNSEEN || b.kind == UNSEEN)
    return a.kind == UNSEEN ? b : a;
  return a.stride != b.stride ? varying : a.kind > b.kind ? a : b;
}

static unsigned bits_of(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMPointerTypeKind   ? 64
         : kind == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type)
                                       : 0;
}

// Strides wrap like the values that have them. A large one is of no use, and could overflow here.
static struct shape linear(LLVMValueRef value, uint64_t stride) {
  unsigned bits = bits_of(value);
  if (bits < 8 || bits > 64)
    return varying;
  int64_t wrapped = (int64_t)(stride << (64 - bits)) >> (64 - bits), most = INT64_C(1) << 48;
  return wrapped < most && wrapped > -most ? (struct shape){LINEAR, wrapped} : varying;
}

static uint64_t stride_at(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                          int index) {
  return (uint64_t)lane_shape(vectorizer, LLVMGetOperand(instruction, index)).stride;
}

static bool is_uniform_at(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                          int index) {
  return lane_shape(vectorizer, LLVMGetOperand(instruction, index)).kind == UNIFORM;
}

static bool read_constant(LLVMValueRef instruction, int index, uint64_t *value) {
  LLVMValueRef operand = LLVMGetOperand(instruction, index);
  if (!LLVMIsAConstantInt(operand) || bits_of(operand) > 64)
    return false;
  *value = LLVMConstIntGetZExtValue(operand);
  return true;
}

static struct shape address_shape(const struct vectorizer *vectorizer, LLVMValueRef address) {
  uint64_t stride = stride_at(vectorizer, address, 0), member = 0;
  LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
  for (int i = 1; i < LLVMGetNumOperands(address); i++) {
    if (!is_uniform_at(vectorizer, address, i) && bits_of(LLVMGetOperand(address, i)) != 64)
      return varying;
    if (i > 1)
      type = ir_member_type(type, read_constant(address, i, &member) ? member : 0);
    stride += stride_at(vectorizer, address, i) * ir_size(vectorizer->build, type);
  }
  return linear(address, stride);
}

// What holds for any operands, since it only adds and multiplies.
static struct shape exact_shape(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  uint64_t first = stride_at(vectorizer, instruction, 0), number;
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMOr:
    if (!LLVMGetIsDisjoint(instruction))
      return varying;
    [[fallthrough]];
  case LLVMAdd:
    return linear(instruction, first + stride_at(vectorizer, instruction, 1));
  case LLVMSub:
    return linear(instruction, first - stride_at(vectorizer, instruction, 1));
  case LLVMMul:
    if (read_constant(instruction, 1, &number))
      return linear(instruction, first * number);
    return first || stride_at(vectorizer, instruction, 1) ? varying : linear(instruction, 0);
  case LLVMShl:
    return read_constant(instruction, 1, &number) && number < 64
               ? linear(instruction, first << number)
               : varying;
  case LLVMTrunc:
  case LLVMAddrSpaceCast:
  case LLVMPtrToInt:
  case LLVMFreeze:
    return linear(instruction, first);
  case LLVMSelect:
    return is_uniform_at(vectorizer, instruction, 0) &&
                   stride_at(vectorizer, instruction, 1) == stride_at(vectorizer, instruction, 2)
               ? linear(instruction, stride_at(vectorizer, instruction, 1))
               : varying;
  case LLVMGetElementPtr:
    return address_shape(vectorizer, instruction);
  default:
    return varying;
  }
}

static bool is_clamp(LLVMValueRef instruction) {
  return ir_calls(instruction, "llvm.smin") || ir_calls(instruction, "llvm.smax") ||
         ir_calls(instruction, "llvm.umin") || ir_calls(instruction, "llvm.umax");
}

static int moving_operand(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  return is_clamp(instruction) && is_uniform_at(vectorizer, instruction, 0);
}

// What holds over most runs of lanes. Each of these operations keeps its likely stride between two
// lanes only if it does so for all lanes between, so a test of the first and last is enough.
static struct shape likely_shape(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  int moving = moving_operand(vectorizer, instruction);
  uint64_t stride = stride_at(vectorizer, instruction, moving), number = 0;
  uint64_t span = stride * (vectorizer->lanes - 1);
  unsigned bits = bits_of(LLVMGetOperand(instruction, moving));
  if (!bits || span >> (bits - 1) ||
      (LLVMGetNumOperands(instruction) > 1 && !is_uniform_at(vectorizer, instruction, !moving)))
    return varying;
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMSExt:
  case LLVMZExt:
  case LLVMURem:
  case LLVMSRem:
    return linear(instruction, stride);
  case LLVMUDiv:
  case LLVMSDiv:
    return linear(instruction, 0);
  case LLVMAnd:
    return read_constant(instruction, 1, &number) && !(number & (number + 1)) && number >= span
               ? linear(instruction, stride)
               : varying;
  case LLVMLShr:
  case LLVMAShr:
    return read_constant(instruction, 1, &number) && number < bits &&
                   (stride >> number << number == stride || !(span >> number))
               ? linear(instruction, stride >> number)
               : varying;
  default:
    return is_clamp(instruction) ? linear(instruction, stride) : varying;
  }
}

static bool is_pure_call(LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  LLVMAttributeRef memory =
      LLVMIsAFunction(callee) ? ir_attribute(callee, LLVMAttributeFunctionIndex, "memory") : NULL;
  return ir_is_intrinsic(callee) || (memory && !LLVMGetEnumAttributeValue(memory));
}

static bool must_run_in_each_lane(LLVMValueRef instruction) {
  if (LLVMIsACallInst(instruction))
    return !is_pure_call(instruction);
  return ir_accessed_pointer(instruction) &&
         (ir_is_atomic_access(instruction) || LLVMGetVolatile(instruction));
}

size_t slot_stride(struct build *build, LLVMValueRef slot) {
  size_t align = LLVMGetAlignment(slot);
  size_t size = ir_size(build, LLVMGetAllocatedType(slot)) *
                LLVMConstIntGetZExtValue(LLVMGetOperand(slot, 0));
  return (size + !size + align - 1) & -align;
}

static struct shape phi_shape(const struct vectorizer *vectorizer, LLVMValueRef phi) {
  struct shape shape = {UNSEEN, 0};
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
    shape = meet(shape, lane_shape(vectorizer, LLVMGetIncomingValue(phi, i)));
  return shape;
}

static struct shape find_shape(const struct vectorizer *vectorizer, const struct step *step,
                               LLVMValueRef instruction) {
  const char *service = cpu_callee(instruction);
  if (LLVMIsAPHINode(instruction))
    return step->is_join ? varying : phi_shape(vectorizer, instruction);
  if (LLVMIsAAllocaInst(instruction))
    return linear(instruction, slot_stride(vectorizer->build, instruction));
  if (equals(service, VECTOR_LANE))
    return linear(instruction, 1);
  if (equals(service, "barrier"))
    return uniform;
  if (equals(service, "warp"))
    return (struct shape){warp_variance(vectorizer, instruction), 0};
  enum variance most = must_run_in_each_lane(instruction) ? VARYING : UNIFORM;
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    enum variance kind = lane_shape(vectorizer, LLVMGetOperand(instruction, i)).kind;
    if (kind > most)
      most = kind;
  }
  if (most != LINEAR)
    return (struct shape){most, 0};
  struct shape shape = exact_shape(vectorizer, instruction);
  return shape.kind == LINEAR ? shape : likely_shape(vectorizer, instruction);
}

bool update_shape(struct vectorizer *vectorizer, const struct step *step,
                  LLVMValueRef instruction) {
  struct arena *arena = vectorizer->build->arena;
  struct vector_value *value = map_get(&vectorizer->values, instruction);
  if (!value)
    map_put(arena, &vectorizer->values, instruction, value = NEW(arena, struct vector_value, 1));
  struct shape before = value->shape;
  value->shape = meet(before, find_shape(vectorizer, step, instruction));
  return value->shape.kind != before.kind;
}

static void require(const struct vectorizer *vectorizer, struct parts *parts,
                    LLVMIntPredicate predicate, LLVMValueRef left, LLVMValueRef right) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  parts->exact =
      LLVMBuildAnd(builder, parts->exact, LLVMBuildICmp(builder, predicate, left, right, ""), "");
}

static LLVMValueRef span_of(const struct vectorizer *vectorizer, LLVMValueRef value) {
  return LLVMConstInt(LLVMTypeOf(value),
                      (uint64_t)lane_shape(vectorizer, value).stride * (vectorizer->lanes - 1),
                      false);
}

// An idle lane may hold the one dividend at which a signed division traps. With no negative
// operand, an unsigned division is the same.
static LLVMValueRef at_one_end(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                               LLVMValueRef *operands, struct parts *parts) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode != LLVMSDiv && opcode != LLVMSRem)
    return vector_rebuild(vectorizer, instruction, operands);
  for (int i = 0; i < 2; i++)
    require(vectorizer, parts, LLVMIntSGE, operands[i], LLVMConstNull(LLVMTypeOf(instruction)));
  return LLVMBuildBinOp(vectorizer->build->builder, opcode == LLVMSDiv ? LLVMUDiv : LLVMURem,
                        operands[0], operands[1], "");
}

static void test_ends(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                      LLVMValueRef *operands, struct parts *parts) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  int moving = moving_operand(vectorizer, instruction);
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  bool is_signed = opcode == LLVMSExt || opcode == LLVMAShr || ir_calls(instruction, "llvm.s");
  LLVMValueRef first = operands[moving];
  parts->scalar = at_one_end(vectorizer, instruction, operands, parts);
  operands[moving] =
      LLVMBuildAdd(builder, first, span_of(vectorizer, LLVMGetOperand(instruction, moving)), "");
  require(vectorizer, parts, is_signed ? LLVMIntSLE : LLVMIntULE, first, operands[moving]);
  if (LLVMIsACastInst(instruction))
    return;
  LLVMValueRef last = at_one_end(vectorizer, instruction, operands, parts);
  require(vectorizer, parts, LLVMIntEQ, LLVMBuildSub(builder, last, parts->scalar, ""),
          span_of(vectorizer, instruction));
}

void emit_linear(struct vectorizer *vectorizer, LLVMValueRef instruction, struct parts *parts) {
  struct build *build = vectorizer->build;
  int count = LLVMGetNumOperands(instruction);
  LLVMValueRef *operands = NEW(build->arena, LLVMValueRef, count);
  parts->exact = ir_integer(build, 1, true);
  for (int i = 0; i < count; i++) {
    struct parts given = lane_parts(vectorizer, LLVMGetOperand(instruction, i));
    operands[i] = given.scalar;
    parts->exact = LLVMBuildAnd(build->builder, parts->exact, given.exact, "");
  }
  if (exact_shape(vectorizer, instruction).kind == LINEAR)
    parts->scalar = vector_rebuild(vectorizer, instruction, operands);
  else
    test_ends(vectorizer, instruction, operands, parts);
}

// Guesses whether the vector form would beat a loop over single threads. It loses where most of the
// work is at scattered addresses. The unit is one simple scalar instruction.
#include "codegen/targets/cpu/vector.h"

#include <string.h>

enum { TRIPS = 8, DEEPEST = 4 };
enum { LANE_LOOP = 10, GATHERED = 8, STRIDED = 2, SLOW = 8, CALL = 20, MISS = 30 };

static bool is_library_call(const struct vectorizer *vectorizer, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (!ir_is_intrinsic(callee))
    return true;
  const char *name = ir_intrinsic_name(vectorizer->build, callee);
  return (vectorizer->level < 3 && equals(name, "fma")) ||
         (vectorizer->level < 2 &&
          has_word("floor ceil trunc rint nearbyint round roundeven", name));
}

static double scalar_cost(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  if (LLVMIsAPHINode(instruction) || LLVMIsAGetElementPtrInst(instruction) ||
      LLVMIsAAllocaInst(instruction))
    return 0;
  if (ir_is_atomic_access(instruction) ||
      (LLVMIsACallInst(instruction) && is_library_call(vectorizer, instruction)))
    return CALL;
  bool is_slow = is_division(instruction) || LLVMGetInstructionOpcode(instruction) == LLVMFDiv ||
                 ir_calls(instruction, "llvm.sqrt");
  return is_slow ? SLOW : 1;
}

static double registers(const struct vectorizer *vectorizer, LLVMTypeRef type) {
  size_t width = vectorizer->level == 4 ? 64 : vectorizer->level == 3 ? 32 : 16;
  size_t size = ir_size(vectorizer->build, type);
  return (double)(vectorizer->lanes * (size < 4 ? 4 : size)) / (double)width;
}

static double access_cost(const struct vectorizer *vectorizer, LLVMValueRef access) {
  struct shape shape = lane_shape(vectorizer, ir_accessed_pointer(access));
  LLVMTypeRef type = ir_accessed_type(access);
  if (shape.kind == VARYING)
    return vectorizer->lanes * (vectorizer->level == 4 ? GATHERED : LANE_LOOP);
  return shape.stride && shape.stride != (int64_t)ir_size(vectorizer->build, type)
             ? vectorizer->lanes * STRIDED
             : 2 + registers(vectorizer, type);
}

static double vector_cost(const struct vectorizer *vectorizer, LLVMValueRef instruction) {
  double scalar = scalar_cost(vectorizer, instruction);
  enum variance kind = lane_shape(vectorizer, instruction).kind;
  if (kind == UNIFORM || LLVMIsATerminatorInst(instruction))
    return kind == UNIFORM ? scalar : 6;
  if (equals(cpu_callee(instruction), "access") &&
      lane_shape(vectorizer, LLVMGetOperand(instruction, ACCESS_ADDRESS)).kind != VARYING)
    return scalar;
  if (scalar == CALL || LLVMIsAMemIntrinsic(instruction) ||
      (kind == VARYING && is_division(instruction) &&
       !LLVMIsConstant(LLVMGetOperand(instruction, 1))))
    return vectorizer->lanes * (scalar + (scalar == SLOW ? 0 : LANE_LOOP));
  if (ir_accessed_pointer(instruction))
    return access_cost(vectorizer, instruction);
  return kind == LINEAR ? 2 * scalar
                        : (scalar + !scalar) * registers(vectorizer, LLVMTypeOf(instruction));
}

// In a loop over the grid, a single thread takes one element from each cache line that it loads.
static double miss_cost(const struct vectorizer *vectorizer, const struct step *step,
                        LLVMValueRef instruction) {
  LLVMValueRef pointer = ir_accessed_pointer(instruction);
  if (!step->depth || !pointer || is_in_cache(vectorizer, pointer))
    return 0;
  size_t size = ir_size(vectorizer->build, ir_accessed_type(instruction));
  return lane_shape(vectorizer, pointer).stride == (int64_t)size ? MISS : 0;
}

// The weights of a branch's two ways are the last operands of its profile.
static bool is_rare_way(struct build *build, LLVMValueRef branch, unsigned way) {
  enum { RARE = 1000, MOST_OPERANDS = 4 };
  LLVMValueRef operands[MOST_OPERANDS];
  LLVMValueRef profile =
      LLVMGetMetadata(branch, LLVMGetMDKindIDInContext(build->context, "prof", strlen("prof")));
  unsigned count =
      profile && LLVMGetNumSuccessors(branch) == 2 ? LLVMGetMDNodeNumOperands(profile) : 0;
  if (count < 3 || count > MOST_OPERANDS)
    return false;
  LLVMGetMDNodeOperands(profile, operands);
  LLVMValueRef *weights = operands + count - 2;
  return LLVMIsAConstantInt(weights[0]) && LLVMIsAConstantInt(weights[1]) &&
         LLVMConstIntGetZExtValue(weights[way]) * RARE < LLVMConstIntGetZExtValue(weights[!way]);
}

// For each step, whether it runs without a rare event, such as a NaN in a complex product.
static bool *usual_steps(const struct vectorizer *vectorizer) {
  bool *usual = NEW(vectorizer->build->arena, bool, vectorizer->steps.count);
  usual[0] = true;
  for (size_t i = 0; i < vectorizer->steps.count; i++) {
    const struct step *step = &vectorizer->steps.items[i];
    LLVMValueRef exit = LLVMGetBasicBlockTerminator(step->original);
    usual[i] &= !block_calls(step->original, "trap") && !block_calls(step->original, "assertion");
    for (unsigned way = 0; usual[i] && way < LLVMGetNumSuccessors(exit); way++)
      usual[vector_successor(vectorizer, step, way) - vectorizer->steps.items] |=
          !is_rare_way(vectorizer->build, exit, way);
  }
  return usual;
}

bool is_worth_widening(const struct vectorizer *vectorizer) {
  const bool *usual = usual_steps(vectorizer);
  double scalar = 0, vector = 0;
  EACH(step, vectorizer->steps) {
    double weight = usual[step - vectorizer->steps.items];
    for (unsigned i = 0; i < step->depth && i < DEEPEST; i++)
      weight *= TRIPS;
    // A loop that lanes leave at different times runs with many of them idle.
    double waste = step->depth && next_step(vectorizer, step, NULL, NULL) ? 1.5 : 1;
    EACH_OF(instruction, LLVMGetFirstInstruction(step->original), LLVMGetNextInstruction) {
      scalar += weight * vectorizer->lanes *
                (scalar_cost(vectorizer, instruction) + miss_cost(vectorizer, step, instruction));
      vector += weight * vector_cost(vectorizer, instruction) * waste;
    }
  }
  return vector < scalar;
}

// Guesses whether the vector form would beat a loop over single threads. It loses where most of the
// work is at scattered addresses. The unit is one simple scalar instruction.
#include "codegen/targets/cpu/vector.h"

enum { TRIPS = 8, DEEPEST = 4, LANE_LOOP = 10, GATHERED = 8, STRIDED = 2, SLOW = 8, CALL = 20 };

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

bool is_worth_widening(const struct vectorizer *vectorizer) {
  double scalar = 0, vector = 0;
  EACH(step, vectorizer->steps) {
    double weight = 1;
    for (unsigned i = 0; i < step->depth && i < DEEPEST; i++)
      weight *= TRIPS;
    // A loop that lanes leave at different times runs with many of them idle.
    double waste = step->depth && next_step(vectorizer, step, NULL, NULL) ? 1.5 : 1;
    EACH_OF(instruction, LLVMGetFirstInstruction(step->original), LLVMGetNextInstruction) {
      scalar += weight * scalar_cost(vectorizer, instruction) * vectorizer->lanes;
      vector += weight * vector_cost(vectorizer, instruction) * waste;
    }
  }
  return vector < scalar;
}

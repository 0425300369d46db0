// IR that LLVM 22's back ends miscompile, rewritten into forms that they get right. Each has a case
// in tests/cases, so that it can be dropped when LLVM is fixed. Those for global initializers are
// in initializers.c, and the one for float atomics is in atomics.c.
#include "codegen/passes/passes.h"

#include <string.h>

// A large load whose only use is a store becomes a copy loop at the store, by when the source may
// have changed or may overlap. A freeze in between hides the pattern. (large_vector_snapshot.c)
static void keep_snapshot(struct build *build, LLVMValueRef store) {
  enum { COPY_LOOP_BYTES = 128 };
  LLVMValueRef value = LLVMGetOperand(store, 0);
  if (!LLVMIsALoadInst(value) || ir_size(build, LLVMTypeOf(value)) < COPY_LOOP_BYTES)
    return;
  LLVMSetMetadata(value, LLVMGetMDKindIDInContext(build->context, "noundef", strlen("noundef")),
                  NULL);
  LLVMSetOperand(store, 0, LLVMBuildFreeze(ir_before(build, store), value, ""));
}

// A conversion to one bit becomes a test for zero, the wrong way round. (float_to_one_bit.c)
static void convert_through_word(struct build *build, LLVMValueRef conversion) {
  LLVMTypeRef type = LLVMTypeOf(conversion), word = LLVMInt32TypeInContext(build->context);
  if (LLVMGetIntTypeWidth(ir_lane_type(type)) != 1)
    return;
  if (type != ir_lane_type(type))
    word = LLVMVectorType(word, LLVMGetVectorSize(type));
  LLVMBuilderRef builder = ir_before(build, conversion);
  LLVMValueRef wide = LLVMBuildFPToSI(builder, LLVMGetOperand(conversion, 0), word, "");
  ir_replace(conversion, LLVMBuildTrunc(builder, wide, type, ""));
}

// A shift that cannot overflow is widened as a multiplication, whose factor is negative if the
// shift reaches the sign bit. (widen_top_bit_shift.ll)
static void forget_sign_of_shift(LLVMValueRef shift) {
  LLVMValueRef amount = LLVMGetOperand(shift, 1);
  unsigned width = LLVMGetIntTypeWidth(ir_lane_type(LLVMTypeOf(shift)));
  if (width <= 32 && LLVMIsAConstant(amount) &&
      (!LLVMIsAConstantInt(amount) || LLVMConstIntGetZExtValue(amount) == width - 1))
    LLVMSetNSW(shift, false);
}

static void rewrite(struct build *build, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMStore:
    keep_snapshot(build, instruction);
    break;
  case LLVMFPToSI:
  case LLVMFPToUI:
    convert_through_word(build, instruction);
    break;
  case LLVMShl:
    forget_sign_of_shift(instruction);
    break;
  default:
    break;
  }
}

void avoid_backend_bugs(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      rewrite(build, instruction);
    }
  }
}

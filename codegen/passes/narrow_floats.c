// For targets that have no 16-bit floats.
// Needs: no arithmetic on vectors, and the library's __devk_widen and __devk_narrow functions.
// Ensures: a half or bfloat is only moved. Arithmetic is done in float, which has enough bits that
// rounding twice is harmless; an fma or an integer needs double for that.
#include "codegen/passes/passes.h"

static bool is_narrow(LLVMValueRef value) {
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
  return kind == LLVMHalfTypeKind || kind == LLVMBFloatTypeKind;
}

static bool computes_narrow(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  bool is_math = opcode == LLVMCall && ir_is_intrinsic(LLVMGetCalledValue(instruction)) &&
                 !ir_calls(instruction, "llvm.is.fpclass") && LLVMGetNumArgOperands(instruction);
  return (is_math || LLVMIsABinaryOperator(instruction) || opcode == LLVMFNeg ||
          opcode == LLVMFCmp || (opcode >= LLVMFPToUI && opcode <= LLVMFPExt)) &&
         (is_narrow(instruction) || is_narrow(LLVMGetOperand(instruction, 0)));
}

static LLVMValueRef fraction_bits(struct build *build, LLVMTypeRef type) {
  return ir_integer(build, 32, LLVMGetTypeKind(type) == LLVMHalfTypeKind ? 10 : 7);
}

static LLVMValueRef widen(struct build *build, LLVMValueRef value, LLVMTypeRef wide) {
  if (!is_narrow(value))
    return value;
  LLVMValueRef arguments[] = {
      LLVMBuildBitCast(build->builder, value, LLVMInt16TypeInContext(build->context), ""),
      fraction_bits(build, LLVMTypeOf(value))};
  value = call_named(build, "__devk_widen", LLVMFloatTypeInContext(build->context), arguments, 2);
  return LLVMBuildFPCast(build->builder, value, wide, "");
}

static LLVMValueRef narrow(struct build *build, LLVMValueRef value, LLVMTypeRef type) {
  bool is_double = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMDoubleTypeKind;
  value = call_named(build, is_double ? "__devk_narrow_double" : "__devk_narrow_float",
                     LLVMInt16TypeInContext(build->context),
                     (LLVMValueRef[]){value, fraction_bits(build, type)}, 2);
  return LLVMBuildBitCast(build->builder, value, type, "");
}

static LLVMValueRef redo_call(struct build *build, LLVMValueRef call, LLVMValueRef *arguments,
                              LLVMTypeRef result) {
  LLVMTypeRef overloads[] = {result, LLVMTypeOf(arguments[0])};
  LLVMValueRef intrinsic =
      LLVMGetIntrinsicDeclaration(build->module, LLVMGetIntrinsicID(LLVMGetCalledValue(call)),
                                  overloads, is_narrow(call) ? 1 : 2);
  return ir_call(build, intrinsic, arguments, LLVMGetNumArgOperands(call));
}

static LLVMValueRef redo(struct build *build, LLVMValueRef old, LLVMTypeRef wide) {
  LLVMBuilderRef builder = build->builder;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(old);
  LLVMTypeRef result = is_narrow(old) ? wide : LLVMTypeOf(old);
  LLVMValueRef inputs[3] = {0};
  for (int i = 0; i < LLVMGetNumOperands(old) && i < (int)COUNT(inputs); i++)
    inputs[i] = widen(build, LLVMGetOperand(old, i), wide);
  if (opcode == LLVMCall)
    return redo_call(build, old, inputs, result);
  if (opcode == LLVMFCmp)
    return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(old), inputs[0], inputs[1], "");
  if (opcode == LLVMFNeg)
    return LLVMBuildFNeg(builder, inputs[0], "");
  if (LLVMIsABinaryOperator(old))
    return LLVMBuildBinOp(builder, opcode, inputs[0], inputs[1], "");
  return opcode == LLVMFPTrunc ? inputs[0] : LLVMBuildCast(builder, opcode, inputs[0], result, "");
}

void widen_narrow_floats(struct build *build) {
  value_list found = ir_instructions_where(build, computes_narrow);
  EACH(old, found) {
    bool needs_double =
        ir_calls(*old, "llvm.fma.") || (!is_narrow(LLVMGetOperand(*old, 0)) &&
                                        LLVMGetTypeKind(LLVMTypeOf(*old)) == LLVMBFloatTypeKind);
    ir_before(build, *old);
    LLVMValueRef result = redo(build, *old,
                               needs_double ? LLVMDoubleTypeInContext(build->context)
                                            : LLVMFloatTypeInContext(build->context));
    ir_replace(*old, is_narrow(*old) ? narrow(build, result, LLVMTypeOf(*old)) : result);
  }
}

// No device has a floating-point environment or a collector that watches a copy.
// Ensures: constrained floating-point operations, FLT_ROUNDS and copies by atomic elements are the
// plain operations.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

#include <string.h>

static void copy_plainly(struct build *build, LLVMValueRef call) {
  LLVMBuilderRef builder = ir_before(build, call);
  LLVMValueRef to = LLVMGetOperand(call, 0), from = LLVMGetOperand(call, 1);
  unsigned align = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, 3));
  if (ir_calls(call, "llvm.memset."))
    LLVMBuildMemSet(builder, to, from, LLVMGetOperand(call, 2), align);
  else
    LLVMBuildMemMove(builder, to, align, from, align, LLVMGetOperand(call, 2));
  ir_replace(call, NULL);
}

static void make_plain(struct build *build, LLVMValueRef intrinsic) {
  enum { TO_NEAREST = 1 };
  const char *name = ir_name(intrinsic);
  bool is_constrained = starts_with(name, "llvm.experimental.constrained.");
  bool is_copy = starts_with(name, "llvm.mem") && strstr(name, ".element.unordered.atomic");
  if (!is_constrained && !is_copy && !equals(name, "llvm.get.rounding"))
    return;
  while (LLVMGetFirstUse(intrinsic)) {
    LLVMValueRef call = LLVMGetUser(LLVMGetFirstUse(intrinsic));
    if (is_copy)
      copy_plainly(build, call);
    else
      ir_replace(call, is_constrained ? bridge_build_unconstrained(ir_before(build, call), call)
                                      : ir_integer(build, 32, TO_NEAREST));
  }
}

static void forget_strictness(LLVMValueRef function) {
  ir_remove_flag(function, "strictfp");
  EACH_INSTRUCTION(instruction, function) {
    if (LLVMIsACallInst(instruction))
      LLVMRemoveCallSiteEnumAttribute(instruction, LLVMAttributeFunctionIndex,
                                      ir_attribute_kind("strictfp"));
  }
}

void use_plain_operations(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (ir_is_intrinsic(function))
      make_plain(build, function);
    else if (ir_attribute(function, LLVMAttributeFunctionIndex, "strictfp"))
      forget_strictness(function);
  }
}

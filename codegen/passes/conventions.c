// Needs: kernels that return void and that nothing calls.
// Ensures: kernels have the target's kernel convention, and every other function and every call
// has its function convention.
#include "codegen/passes/passes.h"

void set_conventions(struct build *build) {
  const struct target *target = build->target;
  EACH_FUNCTION(function, build->module) {
    ir_set_conventions(function,
                       ir_entry(build, function) ? target->kernel_convention
                                                 : target->function_convention,
                       target->function_convention);
    // IR from a compiler for CPUs does not say that a helper may hold a barrier. The optimizer
    // takes the mark off again where it does not.
    if (!LLVMIsDeclaration(function))
      ir_add_flag(function, LLVMAttributeFunctionIndex, "convergent");
  }
}

// An atomic object that is wider than the target's atomics, or misaligned, is guarded by a lock in
// the device library. Where a thread cannot wait for another, it is left for validation to refuse.
// Ensures: Clang's calls for such objects, and atomic instructions on them, go through that lock.
#include "codegen/passes/passes.h"

static const char *const generic_calls[] = {"load", "store", "exchange", "compare_exchange"};

bool is_lock_free(const struct build *build, LLVMValueRef atomic) {
  size_t size = ir_size(build, ir_accessed_type(atomic));
  return 8 * size <= build->target->can.widest_atomic && LLVMGetAlignment(atomic) >= size;
}

static void call_lock(struct build *build, const char *name) {
  call_named(build, name, LLVMVoidTypeInContext(build->context), NULL, 0);
}

void lock_wide_atomics(struct build *build) {
  if (!build->target->can.waiting)
    return;
  for (size_t i = 0; i < COUNT(generic_calls); i++) {
    LLVMValueRef function = LLVMGetNamedFunction(
        build->module, arena_format(build->arena, "__atomic_%s", generic_calls[i]));
    if (function && LLVMIsDeclaration(function))
      ir_set_name(function, arena_format(build->arena, "__devk_locked_%s", generic_calls[i]));
  }
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      if (!ir_is_atomic_access(instruction) || is_lock_free(build, instruction))
        continue;
      LLVMBuilderRef builder = ir_before(build, instruction);
      call_lock(build, "__devk_lock");
      LLVMValueRef result = plain_access(builder, instruction);
      call_lock(build, "__devk_unlock");
      ir_replace(instruction, result);
    }
  }
}

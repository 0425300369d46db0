// No device has addresses for labels.
// Ensures: a label's address is a small number, and a computed goto is a switch on it.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

// Numbers start at 1, so that no label compares equal to a null pointer.
static struct map number_labels(struct build *build, LLVMValueRef function, uint64_t *last) {
  struct map numbers = {0};
  EACH_BLOCK(block, function) {
    if (bridge_replace_block_address(block, *last + 1))
      map_put(build->arena, &numbers, block,
              LLVMConstInt(LLVMInt64TypeInContext(build->context), ++*last, false));
  }
  return numbers;
}

// A phi has one entry for each edge, so every edge is kept: one that repeats a label, or leads to
// a label whose address was never taken, gets a number that nothing holds.
static void replace_goto(struct build *build, LLVMValueRef jump, const struct map *numbers,
                         uint64_t *last) {
  LLVMTypeRef i64 = LLVMInt64TypeInContext(build->context);
  LLVMBuilderRef builder = ir_before(build, jump);
  unsigned count = LLVMGetNumSuccessors(jump);
  if (!count) {
    ir_replace(jump, LLVMBuildUnreachable(builder));
    return;
  }
  LLVMValueRef label = LLVMBuildPtrToInt(builder, LLVMGetOperand(jump, 0), i64, "");
  LLVMValueRef choice = LLVMBuildSwitch(builder, label, LLVMGetSuccessor(jump, 0), count);
  struct map added = {0};
  for (unsigned i = 1; i < count; i++) {
    LLVMBasicBlockRef block = LLVMGetSuccessor(jump, i);
    LLVMValueRef number = map_get(&added, block) ? NULL : map_get(numbers, block);
    LLVMAddCase(choice, number ? number : LLVMConstInt(i64, ++*last, false), block);
    map_put(build->arena, &added, block, block);
  }
  ir_replace(jump, NULL);
}

// The distance between two labels is now a number too.
static void fold_initializers(struct build *build) {
  EACH_VARIABLE(variable, build->module) {
    if (LLVMGetInitializer(variable))
      LLVMSetInitializer(variable,
                         bridge_fold_constant(build->module, LLVMGetInitializer(variable)));
  }
}

void lower_computed_gotos(struct build *build) {
  bool has_labels = false;
  EACH_FUNCTION(function, build->module) {
    uint64_t last = 0;
    struct map numbers = number_labels(build, function, &last);
    EACH_BLOCK(block, function) {
      if (LLVMIsAIndirectBrInst(LLVMGetBasicBlockTerminator(block)))
        replace_goto(build, LLVMGetBasicBlockTerminator(block), &numbers, &last);
    }
    has_labels |= last > 0;
  }
  if (has_labels)
    fold_initializers(build);
}

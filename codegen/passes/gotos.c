// No device has addresses for labels.
// Ensures: a label's address is a small number, and a computed goto is a switch on it.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

// The front end casts a label's address, validly or not, to where C's pointers point. With the
// number in place of each cast, the distance between two labels folds to a number too.
static void replace_casts(struct build *build, LLVMValueRef address, uint64_t number) {
  value_list casts = {0};
  EACH_OF(use, LLVMGetFirstUse(address), LLVMGetNextUse) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsABlockAddress(user) || (LLVMIsAConstantExpr(user) && LLVMGetNumOperands(user) == 1))
      PUSH(build->arena, &casts, user);
  }
  EACH(cast, casts) {
    LLVMTypeRef type = LLVMTypeOf(*cast);
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (is_pointer)
      replace_casts(build, *cast, number);
    LLVMReplaceAllUsesWith(*cast, is_pointer
                                      ? LLVMConstIntToPtr(ir_integer(build, 64, number), type)
                                      : LLVMConstInt(type, number, false));
  }
}

// Numbers start at 1, so that no label compares equal to a null pointer.
static struct map number_labels(struct build *build, LLVMValueRef function, uint64_t *last) {
  struct map numbers = {0};
  EACH_BLOCK(block, function) {
    replace_casts(build, LLVMBasicBlockAsValue(block), *last + 1);
    if (bridge_replace_block_address(block, *last + 1))
      map_put(build->arena, &numbers, block, ir_integer(build, 64, ++*last));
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

void lower_computed_gotos(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    uint64_t last = 0;
    struct map numbers = number_labels(build, function, &last);
    EACH_BLOCK(block, function) {
      if (LLVMIsAIndirectBrInst(LLVMGetBasicBlockTerminator(block)))
        replace_goto(build, LLVMGetBasicBlockTerminator(block), &numbers, &last);
    }
  }
}

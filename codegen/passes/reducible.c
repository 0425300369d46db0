// For targets that do not promise to accept a loop with more than one way in.
// Needs: no unreachable block.
// Ensures: there is no such loop.
#include "codegen/passes/passes.h"

static uintptr_t rank(const struct map *ranks, LLVMBasicBlockRef block) {
  return (uintptr_t)map_get(ranks, block);
}

// Walks back from the end of a loop. A block before the head shows a way in around it.
static bool has_side_entrance(struct build *build, const struct map *ranks, LLVMBasicBlockRef head,
                              LLVMBasicBlockRef end) {
  block_list pending = {0};
  struct map seen = {0};
  PUSH(build->arena, &pending, end);
  while (pending.count) {
    LLVMBasicBlockRef block = pending.items[--pending.count];
    if (rank(ranks, block) < rank(ranks, head))
      return true;
    if (block == head || map_get(&seen, block))
      continue;
    map_put(build->arena, &seen, block, block);
    EACH_OF(use, LLVMGetFirstUse(LLVMBasicBlockAsValue(block)), LLVMGetNextUse) {
      PUSH(build->arena, &pending, LLVMGetInstructionParent(LLVMGetUser(use)));
    }
  }
  return false;
}

static bool is_reducible(struct build *build, LLVMValueRef function) {
  block_list order = ir_reverse_postorder(build, function);
  struct map ranks = {0};
  for (uintptr_t i = 0; i < order.count; i++)
    map_put(build->arena, &ranks, order.items[i], (void *)(i + 1));
  EACH(block, order) {
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(*block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++) {
      LLVMBasicBlockRef next = LLVMGetSuccessor(jump, i);
      if (rank(&ranks, next) < rank(&ranks, *block) &&
          has_side_entrance(build, &ranks, next, *block))
        return false;
    }
  }
  return true;
}

void make_loops_reducible(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (LLVMIsDeclaration(function) || is_reducible(build, function))
      continue;
    machine_run_passes(build, build->module, "function(lower-switch,fix-irreducible)");
    return;
  }
}

// Finds out whether all threads of a block surely reach each barrier and __devk_wait together.
// Needs: those inlined into the kernel.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

struct analysis {
  struct build *build;
  struct map joins;  // each block's immediate post-dominator
  struct map varies; // values that may differ between threads, and all that only some threads run
  value_list pending;
  const char *barrier;
  bool splits_barrier;
};

static void mark(struct analysis *analysis, LLVMValueRef value) {
  if (map_get(&analysis->varies, value))
    return;
  map_put(analysis->build->arena, &analysis->varies, value, value);
  PUSH(analysis->build->arena, &analysis->pending, value);
}

// Threads that parted are together again at the join, but its phis give them different values.
static void mark_block(struct analysis *analysis, LLVMBasicBlockRef block, bool is_join) {
  EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    if (is_join && !LLVMIsAPHINode(instruction))
      break;
    analysis->splits_barrier |=
        ir_calls(instruction, analysis->barrier) || ir_calls(instruction, WAIT_FUNCTION);
    mark(analysis, instruction);
  }
}

static void mark_blocks_up_to_join(struct analysis *analysis, LLVMValueRef branch) {
  struct arena *arena = analysis->build->arena;
  LLVMBasicBlockRef join = map_get(&analysis->joins, LLVMGetInstructionParent(branch));
  value_list exits = {0};
  struct map seen = {0};
  PUSH(arena, &exits, branch);
  while (exits.count) {
    LLVMValueRef exit = exits.items[--exits.count];
    for (unsigned i = 0; i < LLVMGetNumSuccessors(exit); i++) {
      LLVMBasicBlockRef block = LLVMGetSuccessor(exit, i);
      if (map_get(&seen, block))
        continue;
      map_put(arena, &seen, block, block);
      mark_block(analysis, block, block == join);
      if (block != join)
        PUSH(arena, &exits, LLVMGetBasicBlockTerminator(block));
    }
  }
}

// Each thread has its own stack, and nothing is known of a function's result.
static bool is_source(LLVMValueRef instruction, const char *thread_id) {
  if (LLVMIsACallInst(instruction))
    return !ir_is_intrinsic(LLVMGetCalledValue(instruction)) || ir_calls(instruction, thread_id);
  return LLVMIsAAllocaInst(instruction) || ir_is_atomic_access(instruction) ||
         (LLVMIsALoadInst(instruction) && LLVMGetVolatile(instruction));
}

static void note_join(void *context, LLVMBasicBlockRef block, LLVMBasicBlockRef join) {
  struct analysis *analysis = context;
  map_put(analysis->build->arena, &analysis->joins, block, join);
}

bool may_split_barrier(struct build *build, LLVMValueRef kernel, const char *barrier,
                       const char *thread_id) {
  struct analysis analysis = {.build = build, .barrier = barrier};
  bridge_each_post_dominator(kernel, note_join, &analysis);
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++)
    if (ir_parameter(build, kernel, i).in_memory && !ir_attribute(kernel, i + 1, "readonly"))
      mark(&analysis, LLVMGetParam(kernel, i));
  EACH_INSTRUCTION(instruction, kernel) {
    if (is_source(instruction, thread_id))
      mark(&analysis, instruction);
  }
  while (analysis.pending.count && !analysis.splits_barrier) {
    LLVMValueRef value = analysis.pending.items[--analysis.pending.count];
    if (LLVMIsATerminatorInst(value) && LLVMGetNumSuccessors(value) > 1)
      mark_blocks_up_to_join(&analysis, value);
    EACH_OF(use, LLVMGetFirstUse(value), LLVMGetNextUse) { mark(&analysis, LLVMGetUser(use)); }
  }
  return analysis.splits_barrier;
}

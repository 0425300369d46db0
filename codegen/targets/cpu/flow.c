// Questions about where a thread can go, and what it does there.
#include "codegen/targets/cpu/cpu.h"

void blocks_after(struct build *build, LLVMBasicBlockRef start, bool (*stops)(LLVMBasicBlockRef),
                  struct map *set) {
  block_list work = {0};
  PUSH(build->arena, &work, start);
  while (work.count) {
    LLVMValueRef exit = LLVMGetBasicBlockTerminator(work.items[--work.count]);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(exit); i++) {
      LLVMBasicBlockRef next = LLVMGetSuccessor(exit, i);
      if (!map_get(set, next) && !(stops && stops(next)))
        PUSH(build->arena, &work, next);
      map_put(build->arena, set, next, next);
    }
  }
}

bool is_in_cycle(struct build *build, LLVMBasicBlockRef block) {
  struct map after = {0};
  blocks_after(build, block, NULL, &after);
  return map_get(&after, block);
}

static bool is_effect(LLVMValueRef instruction) {
  LLVMValueRef written = LLVMIsAMemIntrinsic(instruction) ? LLVMGetOperand(instruction, 0)
                         : LLVMIsALoadInst(instruction)   ? NULL
                                                          : ir_accessed_pointer(instruction);
  if (written)
    return !LLVMIsAAllocaInst(ir_base_object(written));
  if (!LLVMIsACallInst(instruction))
    return false;
  LLVMValueRef callee = LLVMGetCalledValue(instruction);
  return !ir_is_intrinsic(callee) && !has_word(CPU_PLACES, ir_name(callee));
}

bool has_effect(LLVMBasicBlockRef block) {
  EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    if (is_effect(instruction))
      return true;
  }
  return false;
}

bool block_calls(LLVMBasicBlockRef block, const char *name) {
  EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    if (equals(cpu_callee(instruction), name))
      return true;
  }
  return false;
}

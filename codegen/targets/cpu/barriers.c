// Runs a block that has barriers as plain loops. The block goes in rounds: in each, every unit (a
// thread, or a vector of them) runs from where it stopped to its next barrier. A unit keeps that
// place, its stack slots and the values that it needs later in a frame of its own.
#include "codegen/bridge/bridge.h"
#include "codegen/targets/cpu/cpu.h"

#include <string.h>

enum { ENDED, STARTING, FIRST_BARRIER, CACHE_LINE = 64, PAGE = 4096 };

struct rounds {
  struct build *build;
  LLVMValueRef function, frame, advance, dispatch;
  // Stack slots of the whole block.
  LLVMValueRef next_frame, is_first, any_waits, votes, last_votes;
  unsigned places;
};

bool can_split_at_barriers(LLVMValueRef function) {
  EACH_INSTRUCTION(slot, function) {
    if (LLVMIsAAllocaInst(slot) && (ir_is_dynamic_alloca(slot) || LLVMGetAlignment(slot) > PAGE))
      return false;
  }
  return true;
}

static bool is_invariant_load(struct build *build, LLVMValueRef instruction) {
  static const char key[] = "invariant.load";
  return LLVMIsALoadInst(instruction) &&
         LLVMGetMetadata(instruction, LLVMGetMDKindIDInContext(build->context, key, strlen(key)));
}

static bool is_harmless(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (is_division(instruction))
    return false;
  return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
         LLVMIsACmpInst(instruction) || opcode == LLVMGetElementPtr || opcode == LLVMSelect ||
         opcode == LLVMFreeze || opcode == LLVMInsertElement || opcode == LLVMShuffleVector;
}

static bool is_common_to_block(LLVMValueRef function, LLVMValueRef value) {
  if (LLVMIsAInstruction(value))
    return LLVMGetInstructionParent(value) == LLVMGetEntryBasicBlock(function) &&
           !LLVMIsAAllocaInst(value);
  return !LLVMIsAArgument(value) || value == LLVMGetParam(function, BLOCK_PARAMETER);
}

// What all units would compute alike needs no room in their frames.
static void hoist_common_values(struct build *build, LLVMValueRef function) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
  EACH_OF(instruction, LLVMGetFirstInstruction(LLVMGetNextBasicBlock(entry)), ir_next_instruction) {
    bool is_common = is_harmless(instruction) || is_invariant_load(build, instruction);
    for (int i = 0; is_common && i < LLVMGetNumOperands(instruction); i++)
      is_common = is_common_to_block(function, LLVMGetOperand(instruction, i));
    if (!is_common)
      continue;
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilder(ir_at_end(build, entry), instruction);
  }
}

static bool is_fixed_offset(LLVMValueRef value) {
  return LLVMIsAGetElementPtrInst(value) && LLVMGetNumOperands(value) == 2 &&
         LLVMIsAConstantInt(LLVMGetOperand(value, 1));
}

// An address at a fixed offset from another costs nothing where it is used, but would take a word
// of the frame.
static void sink_offsets(struct build *build, LLVMValueRef function) {
  EACH_INSTRUCTION(user, function) {
    for (int i = 0; !LLVMIsAPHINode(user) && i < LLVMGetNumOperands(user); i++) {
      if (!is_fixed_offset(LLVMGetOperand(user, i)))
        continue;
      LLVMValueRef copy = LLVMInstructionClone(LLVMGetOperand(user, i));
      LLVMInsertIntoBuilder(ir_before(build, user), copy);
      LLVMSetOperand(user, i, copy);
    }
  }
}

static void set_slot(const struct rounds *rounds, LLVMValueRef slot, unsigned number) {
  LLVMBuildStore(rounds->build->builder, LLVMConstInt(LLVMGetAllocatedType(slot), number, false),
                 slot);
}

static void add_block_slots(struct rounds *rounds) {
  struct build *build = rounds->build;
  LLVMTypeRef flag = LLVMInt1TypeInContext(build->context);
  rounds->next_frame = ir_stack_slot(build, rounds->function, cpu_pointer_type(build), 0);
  rounds->is_first = ir_stack_slot(build, rounds->function, flag, 0);
  rounds->any_waits = ir_stack_slot(build, rounds->function, flag, 0);
  rounds->votes = ir_stack_slot(build, rounds->function, cpu_word_type(build), 0);
  rounds->last_votes = ir_stack_slot(build, rounds->function, cpu_word_type(build), 0);
}

// A frame starts with the unit's place.
static void add_dispatch(struct rounds *rounds, LLVMBasicBlockRef start) {
  struct build *build = rounds->build;
  LLVMBasicBlockRef ended = LLVMAppendBasicBlockInContext(build->context, rounds->function, "");
  LLVMBuildRetVoid(ir_at_end(build, ended));
  LLVMBasicBlockRef block = ir_block_before(build, start);
  LLVMBuildBr(ir_at_end(build, LLVMGetEntryBasicBlock(rounds->function)), block);
  LLVMBuilderRef builder = ir_at_end(build, block);
  rounds->frame = cpu_read_slot(build, rounds->next_frame);
  rounds->advance = cpu_offset(build, rounds->frame, ir_integer(build, 64, 1));
  LLVMBuildStore(builder, rounds->advance, rounds->next_frame);
  LLVMValueRef place = LLVMBuildSelect(
      builder, cpu_read_slot(build, rounds->is_first), ir_integer(build, 32, STARTING),
      LLVMBuildLoad2(builder, cpu_word_type(build), rounds->frame, ""), "");
  rounds->dispatch = LLVMBuildSwitch(builder, place, ended, 0);
  LLVMAddCase(rounds->dispatch, ir_integer(build, 32, STARTING), start);
}

static void split_at(struct rounds *rounds, LLVMValueRef barrier) {
  struct build *build = rounds->build;
  LLVMBasicBlockRef before = LLVMGetInstructionParent(barrier), after = bridge_split_block(barrier);
  LLVMValueRef place = ir_integer(build, 32, FIRST_BARRIER + rounds->places++);
  LLVMBuilderRef builder = ir_at_end(build, before);
  LLVMBuildStore(builder, place, rounds->frame);
  LLVMBuildStore(
      builder,
      LLVMBuildAdd(builder, cpu_read_slot(build, rounds->votes), LLVMGetOperand(barrier, 0), ""),
      rounds->votes);
  set_slot(rounds, rounds->any_waits, true);
  LLVMBuildRetVoid(builder);
  LLVMAddCase(rounds->dispatch, place, after);
  ir_before(build, barrier);
  ir_replace(barrier, cpu_read_slot(build, rounds->last_votes));
}

static bool is_block_slot(const struct rounds *rounds, LLVMValueRef slot) {
  return slot == rounds->next_frame || slot == rounds->is_first || slot == rounds->any_waits ||
         slot == rounds->votes || slot == rounds->last_votes;
}

// LLVM would align a wide vector to its whole size, which no instruction needs.
static size_t alignment_needed(LLVMValueRef slot) {
  bool is_register = LLVMGetTypeKind(LLVMGetAllocatedType(slot)) == LLVMVectorTypeKind;
  EACH_OF(use, LLVMGetFirstUse(slot), LLVMGetNextUse) {
    is_register &= ir_accessed_pointer(LLVMGetUser(use)) == slot;
  }
  if (!is_register || LLVMGetAlignment(slot) <= CACHE_LINE)
    return LLVMGetAlignment(slot);
  EACH_OF(use, LLVMGetFirstUse(slot), LLVMGetNextUse) {
    LLVMSetAlignment(LLVMGetUser(use), CACHE_LINE);
  }
  return CACHE_LINE;
}

static size_t move_slots_to_frame(const struct rounds *rounds) {
  struct build *build = rounds->build;
  size_t size = sizeof(unsigned), most = sizeof(unsigned);
  EACH_OF(slot, ir_first_instruction(rounds->function), LLVMGetNextInstruction) {
    if (!LLVMIsAAllocaInst(slot) || is_block_slot(rounds, slot))
      continue;
    size_t align = alignment_needed(slot), offset = (size + align - 1) & -align;
    size = offset + ir_size(build, LLVMGetAllocatedType(slot)) *
                        LLVMConstIntGetZExtValue(LLVMGetOperand(slot, 0));
    most = align > most ? align : most;
    ir_before(build, rounds->advance);
    ir_replace(slot, cpu_offset(build, rounds->frame, ir_integer(build, 64, offset)));
  }
  size = (size + most - 1) & -most;
  LLVMSetOperand(rounds->advance, 1, ir_integer(build, 64, size));
  return size;
}

static void repeat_rounds(const struct rounds *rounds, struct nest loops) {
  struct build *build = rounds->build;
  LLVMBuilderRef builder =
      ir_before(build, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(rounds->function)));
  set_slot(rounds, rounds->is_first, true);
  ir_before(build, LLVMGetFirstInstruction(loops.first));
  LLVMBuildStore(builder, LLVMGetParam(rounds->function, FRAMES_PARAMETER), rounds->next_frame);
  LLVMBuildStore(builder, cpu_read_slot(build, rounds->votes), rounds->last_votes);
  set_slot(rounds, rounds->votes, 0);
  set_slot(rounds, rounds->any_waits, false);

  LLVMBasicBlockRef end = bridge_split_block(LLVMGetBasicBlockTerminator(loops.last));
  ir_at_end(build, loops.last);
  set_slot(rounds, rounds->is_first, false);
  LLVMBuildCondBr(builder, cpu_read_slot(build, rounds->any_waits), loops.first, end);
}

void split_at_barriers(struct build *build, struct compiled_form *form) {
  struct rounds rounds = {.build = build, .function = form->function};
  value_list barriers = {0}, returns = {0};
  sink_offsets(build, form->function);
  EACH_INSTRUCTION(instruction, form->function) {
    if (equals(cpu_callee(instruction), "barrier"))
      PUSH(build->arena, &barriers, instruction);
    else if (LLVMIsAReturnInst(instruction))
      PUSH(build->arena, &returns, instruction);
    else if (ir_calls(instruction, "llvm.lifetime") || ir_calls(instruction, "llvm.assume"))
      ir_replace(instruction, NULL);
  }
  LLVMBasicBlockRef start = split_entry(build, form->function);
  hoist_common_values(build, form->function);
  add_block_slots(&rounds);
  add_dispatch(&rounds, start);
  EACH(exit, returns) {
    LLVMBuildStore(ir_before(build, *exit), ir_integer(build, 32, ENDED), rounds.frame);
  }
  EACH(barrier, barriers) {
    split_at(&rounds, *barrier);
  }
  bridge_repair_dominance(form->function);
  form->frame_bytes = move_slots_to_frame(&rounds);
  ir_replace(LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(form->function)), NULL);
  repeat_rounds(&rounds, loop_over_block(build, *form, LLVMGetInstructionParent(rounds.dispatch)));
}

// Finds out what a kernel does that decides how its threads can be run.
#include "codegen/reach.h"
#include "codegen/targets/cpu/cpu.h"

static bool sees_other_threads(LLVMValueRef instruction) {
  LLVMValueRef pointer = ir_accessed_pointer(instruction);
  return pointer && LLVMGetFirstUse(instruction) && !LLVMIsAAllocaInst(ir_base_object(pointer)) &&
         (ir_is_atomic_access(instruction) || LLVMGetVolatile(instruction));
}

// A function that is no kernel may be called from a loop.
value_list polls_in(struct build *build, LLVMValueRef function) {
  value_list polls = {0};
  EACH_BLOCK(block, function) {
    size_t before = polls.count;
    EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
      if (sees_other_threads(instruction))
        PUSH(build->arena, &polls, instruction);
    }
    if (polls.count > before && ir_entry(build, function) && !is_in_cycle(build, block))
      polls.count = before;
  }
  return polls;
}

static bool is_shared(const struct build *build, LLVMValueRef global) {
  return LLVMIsAGlobalVariable(global) && ir_space(global) == build->target->spaces.shared;
}

struct survey {
  struct build *build;
  struct habits habits;
  bool in_helper;
};

static void note_global(void *context, LLVMValueRef global) {
  struct survey *survey = context;
  survey->habits.helpers_know_thread |= survey->in_helper && is_shared(survey->build, global);
}

static void note_instruction(struct survey *survey, LLVMValueRef instruction) {
  struct habits *habits = &survey->habits;
  const char *name = cpu_callee(instruction);
  habits->has_barrier |= equals(name, "barrier");
  habits->has_warp_operation |= equals(name, "warp");
  habits->tells_threads_apart |= name && has_word("thread_x thread lane barrier warp", name);
  habits->needs_own_stack |=
      equals(name, "exit") || (!survey->in_helper && ir_is_dynamic_alloca(instruction));
  habits->helpers_know_thread |=
      survey->in_helper && name && !has_word("print allocate cycles space", name);
  for (int i = 0, count = LLVMGetNumOperands(instruction); i < count; i++)
    if (LLVMIsAConstant(LLVMGetOperand(instruction, i)))
      each_global_in(LLVMGetOperand(instruction, i), note_global, survey);
}

struct habits survey_kernel(struct build *build, LLVMValueRef kernel) {
  struct survey survey = {.build = build};
  struct reach reach = {0};
  reach_from(build, &reach, kernel);
  EACH(global, reach.order) {
    if (is_shared(build, *global) && !LLVMIsDeclaration(*global))
      survey.habits.shared_bytes += ir_size(build, LLVMGlobalGetValueType(*global));
    if (!LLVMIsAFunction(*global))
      continue;
    survey.in_helper = *global != kernel;
    survey.habits.may_spin |= polls_in(build, *global).count > 0;
    EACH_INSTRUCTION(instruction, *global) {
      note_instruction(&survey, instruction);
    }
  }
  return survey.habits;
}

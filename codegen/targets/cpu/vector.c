// Decides whether a kernel can have a vector form, and makes it. vector.h tells how it works.
#include "codegen/targets/cpu/vector.h"

#include "codegen/bridge/bridge.h"

// The limits bound the time that compiling takes.
enum { USUAL_LANES = 16, MOST_BLOCKS = 600, MOST_INSTRUCTIONS = 12000 };

static bool is_small_enough(LLVMValueRef function) {
  size_t count = 0;
  EACH_INSTRUCTION(instruction, function) {
    count++;
  }
  return count <= MOST_INSTRUCTIONS && LLVMCountBasicBlocks(function) <= MOST_BLOCKS;
}

static void replace_parameter(LLVMValueRef parameter, LLVMValueRef user, LLVMValueRef with) {
  LLVMReplaceAllUsesWith(parameter, with);
  LLVMSetOperand(user, 0, parameter);
}

// Writing x as a multiple of the width plus the lane lets LLVM find what the lanes have in common,
// such as x / 32. The bounds show it that small sums do not wrap.
static void expose_lanes(const struct vectorizer *vectorizer) {
  struct build *build = vectorizer->build;
  LLVMValueRef function = vectorizer->function, last = ir_integer(build, 32, vectorizer->lanes - 1);
  LLVMBuilderRef builder = ir_at_start(build, function);
  LLVMValueRef lane =
      LLVMBuildAnd(builder, cpu_call(build, VECTOR_LANE, cpu_word_type(build), NULL, 0), last, "");
  EACH_INSTRUCTION(call, function) {
    if (vectorizer->lanes == CPU_WARP && equals(cpu_callee(call), "lane"))
      ir_replace(call, lane);
  }
  lower_places(build, function);
  for (int axis = 0; axis < 3; axis++) {
    LLVMValueRef id = LLVMGetParam(function, X_PARAMETER + axis);
    ir_before(build, LLVMGetNextInstruction(lane));
    unsigned bits = axis ? CPU_MAX_THREADS - 1 : CPU_MAX_THREADS - vectorizer->lanes;
    LLVMValueRef bounded = LLVMBuildAnd(builder, id, ir_integer(build, 32, bits), "");
    replace_parameter(id, bounded, axis ? bounded : LLVMBuildOr(builder, bounded, lane, ""));
  }
}

static bool has_vector_form(LLVMValueRef instruction) {
  bool fits = can_widen(LLVMTypeOf(instruction)) && !ir_is_dynamic_alloca(instruction);
  for (int i = 0;
       fits && !LLVMIsATerminatorInst(instruction) && i < LLVMGetNumOperands(instruction); i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, i);
    fits = !LLVMIsAInstruction(operand) || can_widen(LLVMTypeOf(operand));
  }
  return fits && (!equals(cpu_callee(instruction), "warp") ||
                  LLVMIsAConstantInt(LLVMGetOperand(instruction, WARP_OPERATION)));
}

static bool can_widen_all(const struct vectorizer *vectorizer) {
  size_t stack = 0;
  EACH_INSTRUCTION(instruction, vectorizer->function) {
    if (!has_vector_form(instruction))
      return false;
    if (LLVMIsAAllocaInst(instruction))
      stack += slot_stride(vectorizer->build, instruction) * vectorizer->lanes;
  }
  return stack <= CPU_MAX_FRAME;
}

// The optimizer may have merged two barriers or warp operations into one that has either's site.
static bool has_varying_site(const struct vectorizer *vectorizer) {
  EACH_INSTRUCTION(call, vectorizer->function) {
    if (cpu_callee(call) && has_word("barrier warp", cpu_callee(call)) &&
        lane_shape(vectorizer, LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1)).kind !=
            UNIFORM)
      return true;
  }
  return false;
}

static bool vectorize(struct vectorizer *vectorizer, bool spares_fibers) {
  struct build *build = vectorizer->build;
  expose_lanes(vectorizer);
  cpu_run_passes(build, vectorizer->function,
                 "sroa," CPU_TIDY ",scalarizer<load-store>,early-cse,adce,mergereturn,lower-switch,"
                 "unreachableblockelim,loop-simplify,lcssa");
  if (!is_small_enough(vectorizer->function) || !can_widen_all(vectorizer) ||
      !order_steps(vectorizer))
    return false;
  vector_analyse(vectorizer);
  if (may_miss_lanes(vectorizer) || has_varying_site(vectorizer) ||
      (!spares_fibers && !is_worth_widening(vectorizer)))
    return false;
  emit_steps(vectorizer);
  bridge_repair_dominance(vectorizer->function);
  cpu_run_passes(build, vectorizer->function,
                 "unreachableblockelim,mem2reg,lower-expect,sccp," CPU_TIDY ",adce,sink");
  return true;
}

// A debugger should see one thread at a time.
struct compiled_form make_vector_form(const struct lowering *lowering,
                                      const struct compiled_kernel *kernel) {
  struct build *build = lowering->build;
  const struct habits *habits = &kernel->habits;
  if (!build->settings->optimization || build->settings->debug || habits->may_spin ||
      habits->helpers_know_thread || habits->needs_own_stack || !habits->tells_threads_apart ||
      !is_small_enough(kernel->scalar.function))
    return (struct compiled_form){0};
  struct vectorizer vectorizer = {.build = build,
                                  .function = bridge_clone_function(kernel->scalar.function),
                                  .lanes = habits->has_warp_operation ? CPU_WARP : USUAL_LANES,
                                  .level = lowering->level};
  bool spares_fibers =
      habits->has_warp_operation || (habits->has_barrier && build->settings->check);
  if (!vectorize(&vectorizer, spares_fibers)) {
    LLVMDeleteFunction(vectorizer.function);
    return (struct compiled_form){0};
  }
  ir_set_name(vectorizer.function,
              arena_format(build->arena, "%s.vector", ir_name(kernel->scalar.function)));
  LLVMSetLinkage(vectorizer.function, LLVMInternalLinkage);
  return (struct compiled_form){.function = vectorizer.function, .lanes = vectorizer.lanes};
}

// Writes the vector form's blocks into the function, in front of the original ones. Masks and phis
// travel along edges through stack slots, which LLVM then turns into registers.
#include "codegen/targets/cpu/vector.h"

#include <llvm-c/DebugInfo.h>

#define EACH_PHI(phi, block)                                                                       \
  for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);                     \
       phi = LLVMGetNextInstruction(phi))

static void add_phi_slots(const struct vectorizer *vectorizer, LLVMValueRef phi) {
  struct build *build = vectorizer->build;
  struct vector_value *value = map_get(&vectorizer->values, phi);
  if (value->shape.kind != VARYING)
    value->arriving.scalar = ir_stack_slot(build, vectorizer->function, LLVMTypeOf(phi), 0);
  if (value->shape.kind == LINEAR)
    value->arriving.exact =
        ir_stack_slot(build, vectorizer->function, LLVMInt1TypeInContext(build->context), 0);
  if (value->shape.kind != UNIFORM)
    value->arriving.wide =
        ir_stack_slot(build, vectorizer->function, wide_type(vectorizer, LLVMTypeOf(phi)), 0);
}

static void empty_arrivals(const struct vectorizer *vectorizer, const struct step *step) {
  LLVMBuildStore(vectorizer->build->builder, LLVMConstNull(LLVMTypeOf(vectorizer->live)),
                 step->arrivals);
}

static void prepare_step(const struct vectorizer *vectorizer, struct step *step) {
  step->body = vector_block(vectorizer);
  bool needs_test = step->is_guarded && next_step(vectorizer, step, NULL, NULL);
  step->guard = needs_test ? vector_block(vectorizer) : step->body;
  step->arrivals =
      ir_stack_slot(vectorizer->build, vectorizer->function, LLVMTypeOf(vectorizer->live), 0);
  empty_arrivals(vectorizer, step);
  EACH_PHI(phi, step->original) { add_phi_slots(vectorizer, phi); }
}

static LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block) {
  unsigned index = 0;
  while (LLVMGetIncomingBlock(phi, index) != block)
    index++;
  return LLVMGetIncomingValue(phi, index);
}

static void send(const struct vectorizer *vectorizer, const struct step *from,
                 const struct step *to, LLVMValueRef mask, bool has_company) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  has_company |= from->waiting[to - vectorizer->steps.items];
  EACH_PHI(phi, to->original) {
    const struct parts *slots =
        &((struct vector_value *)map_get(&vectorizer->values, phi))->arriving;
    LLVMValueRef value = incoming_from(phi, from->original);
    if (slots->scalar)
      LLVMBuildStore(builder, scalar_of(vectorizer, value), slots->scalar);
    if (slots->exact)
      LLVMBuildStore(builder, lane_parts(vectorizer, value).exact, slots->exact);
    if (!slots->wide)
      continue;
    value = wide_of(vectorizer, value);
    LLVMBuildStore(builder,
                   has_company ? vector_blend(vectorizer, mask, value,
                                              cpu_read_slot(vectorizer->build, slots->wide))
                               : value,
                   slots->wide);
  }
  LLVMBuildStore(
      builder,
      has_company ? LLVMBuildOr(builder, mask, cpu_read_slot(vectorizer->build, to->arrivals), "")
                  : mask,
      to->arrivals);
}

static void send_all(const struct vectorizer *vectorizer, const struct step *from,
                     struct step *to) {
  send(vectorizer, from, to, vectorizer->mask, false);
  struct step *next = next_step(vectorizer, from, to, NULL);
  LLVMBuildBr(vectorizer->build->builder, next == to ? to->body : next->guard);
}

static void emit_branch(const struct vectorizer *vectorizer, const struct step *step,
                        LLVMValueRef condition) {
  LLVMBuilderRef builder = vectorizer->build->builder;
  struct step *targets[] = {vector_successor(vectorizer, step, 0),
                            vector_successor(vectorizer, step, 1)};
  if (diverges(vectorizer, step)) {
    LLVMValueRef taken = lanes_where(vectorizer, wide_of(vectorizer, condition));
    send(vectorizer, step, targets[0], taken, false);
    send(vectorizer, step, targets[1], LLVMBuildXor(builder, vectorizer->mask, taken, ""),
         targets[0] == targets[1]);
    LLVMBuildBr(builder, next_step(vectorizer, step, targets[0], targets[1])->guard);
    return;
  }
  LLVMBasicBlockRef edges[] = {vector_block(vectorizer), vector_block(vectorizer)};
  LLVMBuildCondBr(builder, scalar_of(vectorizer, condition), edges[0], edges[1]);
  for (int i = 0; i < 2; i++) {
    LLVMPositionBuilderAtEnd(builder, edges[i]);
    send_all(vectorizer, step, targets[i]);
  }
}

static void emit_exit(const struct vectorizer *vectorizer, const struct step *step,
                      LLVMValueRef exit) {
  if (!LLVMIsABranchInst(exit))
    emit_once(vectorizer, exit);
  else if (LLVMIsConditional(exit))
    emit_branch(vectorizer, step, LLVMGetCondition(exit));
  else
    send_all(vectorizer, step, vector_successor(vectorizer, step, 0));
}

static void emit_step(struct vectorizer *vectorizer, const struct step *step) {
  struct build *build = vectorizer->build;
  const struct step *skip = next_step(vectorizer, step, NULL, NULL);
  if (step->guard != step->body) {
    LLVMBuilderRef builder = ir_at_end(build, step->guard);
    LLVMValueRef bits = mask_bits(vectorizer, cpu_read_slot(vectorizer->build, step->arrivals));
    LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, bits, ""), step->body, skip->guard);
  }
  ir_at_end(build, step->body);
  vectorizer->mask = skip ? cpu_read_slot(vectorizer->build, step->arrivals) : vectorizer->live;
  empty_arrivals(vectorizer, step);
  EACH_OF(instruction, LLVMGetFirstInstruction(step->original), LLVMGetNextInstruction) {
    struct vector_value *value = map_get(&vectorizer->values, instruction);
    if (LLVMInstructionGetDebugLoc(instruction))
      LLVMSetCurrentDebugLocation2(build->builder, LLVMInstructionGetDebugLoc(instruction));
    if (LLVMIsAPHINode(instruction))
      value->parts = (struct parts){cpu_read_slot(vectorizer->build, value->arriving.scalar),
                                    cpu_read_slot(vectorizer->build, value->arriving.exact),
                                    cpu_read_slot(vectorizer->build, value->arriving.wide)};
    else if (LLVMIsATerminatorInst(instruction))
      emit_exit(vectorizer, step, instruction);
    else
      widen_instruction(vectorizer, instruction);
  }
}

void emit_steps(struct vectorizer *vectorizer) {
  struct build *build = vectorizer->build;
  LLVMValueRef function = vectorizer->function;
  LLVMBuilderRef builder =
      ir_at_end(build, ir_block_before(build, LLVMGetEntryBasicBlock(function)));
  LLVMValueRef width = cpu_load_field(build, LLVMGetParam(function, BLOCK_PARAMETER),
                                      offsetof(struct cpu_block, size), cpu_word_type(build));
  LLVMValueRef left = LLVMBuildSub(builder, width, LLVMGetParam(function, X_PARAMETER), "");
  vectorizer->live = LLVMBuildICmp(builder, LLVMIntSLT, lane_numbers(vectorizer, 32, 1),
                                   vector_splat(vectorizer, left), "");
  vectorizer->first_thread = kernel_thread(build, function);
  EACH(step, vectorizer->steps) {
    prepare_step(vectorizer, step);
  }
  LLVMBuildBr(builder, vectorizer->steps.items[0].body);
  EACH(step, vectorizer->steps) {
    emit_step(vectorizer, step);
  }
}

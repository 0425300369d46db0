#include "codegen/reach.h"

void each_global_in(LLVMValueRef constant, void (*visit)(void *context, LLVMValueRef global),
                    void *context) {
  switch (LLVMGetValueKind(constant)) {
  case LLVMFunctionValueKind:
  case LLVMGlobalVariableValueKind:
  case LLVMGlobalAliasValueKind:
  case LLVMGlobalIFuncValueKind:
    visit(context, constant);
    break;
  case LLVMConstantExprValueKind:
  case LLVMConstantArrayValueKind:
  case LLVMConstantStructValueKind:
  case LLVMConstantVectorValueKind:
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
      each_global_in(LLVMGetOperand(constant, i), visit, context);
    break;
  default:
    break;
  }
}

struct step {
  struct arena *arena;
  struct reach *reach;
  LLVMValueRef user;
};

static void add(void *context, LLVMValueRef global) {
  struct step *step = context;
  if (map_get(&step->reach->via, global))
    return;
  map_put(step->arena, &step->reach->via, global, step->user);
  PUSH(step->arena, &step->reach->order, global);
}

static void scan(struct step step, LLVMValueRef global) {
  if (LLVMIsAGlobalVariable(global) && LLVMGetInitializer(global)) {
    step.user = global;
    each_global_in(LLVMGetInitializer(global), add, &step);
  }
  if (!LLVMIsAFunction(global))
    return;
  EACH_INSTRUCTION(instruction, global) {
    step.user = instruction;
    for (int i = 0, count = LLVMGetNumOperands(instruction); i < count; i++)
      each_global_in(LLVMGetOperand(instruction, i), add, &step);
  }
}

void reach_from(struct build *build, struct reach *reach, LLVMValueRef root) {
  struct step step = {build->arena, reach, root};
  add(&step, root);
  while (reach->scanned < reach->order.count)
    scan(step, reach->order.items[reach->scanned++]);
}

struct reach reach_from_roots(struct build *build) {
  struct reach reach = {0};
  EACH_FUNCTION(function, build->module) {
    if (ir_entry(build, function))
      reach_from(build, &reach, function);
  }
  EACH_FUNCTION(function, build->module) {
    if (map_get(&build->kept, function))
      reach_from(build, &reach, function);
  }
  EACH_VARIABLE(variable, build->module) {
    if (map_get(&build->kept, variable))
      reach_from(build, &reach, variable);
  }
  return reach;
}

LLVMValueRef reach_via(const struct reach *reach, LLVMValueRef global) {
  return map_get(&reach->via, global);
}

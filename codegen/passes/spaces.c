// Ensures: no variable has a section, and each lies in the address space that it asked for: shared,
// constant, or else global. Code sees its address through a cast, as an ordinary pointer.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/refuse.h"

static bool asks_for_constant(LLVMValueRef variable) {
  return LLVMGetSection(variable) && starts_with(LLVMGetSection(variable), BRIDGE_CONSTANT_SECTION);
}

static unsigned wanted_space(const struct target *target, LLVMValueRef variable) {
  const char *section = LLVMGetSection(variable);
  if (equals(section, BRIDGE_SHARED_SECTION))
    return target->spaces.shared;
  if (asks_for_constant(variable))
    return target->spaces.constant;
  unsigned space = ir_space(variable);
  return space == 0 || space == target->spaces.generic ? target->spaces.global : space;
}

// C gives every static a zero initializer, and one that the user wrote cannot be told from it.
static void clear_shared(struct refusals *refusals, LLVMValueRef variable) {
  LLVMValueRef initializer = LLVMGetInitializer(variable);
  if (!LLVMIsNull(initializer) && !LLVMIsUndef(initializer))
    refuse(refusals, variable, "'%s' is in shared memory, which cannot have an initializer",
           source_name(refusals->build, variable));
  LLVMSetInitializer(variable, LLVMGetUndef(LLVMGlobalGetValueType(variable)));
  LLVMSetGlobalConstant(variable, false);
  LLVMSetLinkage(variable, LLVMInternalLinkage);
}

// The host writes constant memory, so it must find it, and its first value is no fact.
static void open_to_host(LLVMValueRef variable) {
  LLVMSetLinkage(variable, LLVMExternalLinkage);
  LLVMSetExternallyInitialized(variable, true);
}

// The optimizer would drop such a write in silence.
static void refuse_writes(struct refusals *refusals, LLVMValueRef pointer) {
  for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (ir_base_object(user) != user && LLVMGetOperand(user, 0) == pointer)
      refuse_writes(refusals, user);
    else if (LLVMIsAMemIntrinsic(user)
                 ? LLVMGetOperand(user, 0) == pointer
                 : ir_accessed_pointer(user) == pointer && !LLVMIsALoadInst(user))
      refuse(refusals, user, "a kernel cannot write to constant memory");
  }
}

// One by one, each move would rebuild every table that holds the address, which is quadratic.
static void move_variables(struct build *build, value_list variables) {
  value_list from = {0}, to = {0};
  EACH(variable, variables) {
    unsigned space = wanted_space(build->target, *variable);
    LLVMSetSection(*variable, "");
    if (space == ir_space(*variable) || LLVMIsThreadLocal(*variable))
      continue;
    PUSH(build->arena, &from, *variable);
    PUSH(build->arena, &to,
         ir_successor(build, *variable, LLVMGlobalGetValueType(*variable), space));
  }
  if (from.count)
    bridge_remap_initializers(build->module, from.items, to.items, from.count);
  for (size_t i = 0; i < from.count; i++)
    ir_retire_variable(build, from.items[i], to.items[i]);
}

void place_variables(struct build *build) {
  struct refusals refusals = {.build = build};
  value_list variables = {0};
  EACH_VARIABLE(variable, build->module) {
    PUSH(build->arena, &variables, variable);
    if (LLVMIsDeclaration(variable))
      continue;
    if (wanted_space(build->target, variable) == build->target->spaces.shared)
      clear_shared(&refusals, variable);
    if (!asks_for_constant(variable))
      continue;
    refuse_writes(&refusals, variable);
    if (!LLVMIsGlobalConstant(variable))
      open_to_host(variable);
  }
  move_variables(build, variables);
}

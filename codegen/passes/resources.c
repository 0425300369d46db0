#include "codegen/passes/passes.h"
#include "codegen/passes/validate.h"

// More than any GPU has, so the module could never load.
static const size_t largest_variable = (size_t)1 << 38;

static void check_limit(struct refusals *refusals, LLVMValueRef where, const char *what,
                        size_t size, size_t limit) {
  limit = limit < largest_variable ? limit : largest_variable;
  if (size > limit)
    refuse(refusals, where, "'%s' needs %zu bytes of %s, but the %s target allows %zu",
           source_name(refusals->build, where), size, what, refusals->build->target->name, limit);
}

static size_t variable_size(const struct build *build, LLVMValueRef variable) {
  return ir_size(build, LLVMGlobalGetValueType(variable));
}

static size_t size_in_space(const struct build *build, LLVMValueRef global, unsigned space) {
  return LLVMIsAGlobalVariable(global) && ir_space(global) == space ? variable_size(build, global)
                                                                    : 0;
}

static size_t shared_size(struct build *build, LLVMValueRef kernel) {
  struct reach reach = {0};
  reach_from(build, &reach, kernel);
  size_t size = 0;
  EACH(global, reach.order) {
    size += size_in_space(build, *global, build->target->spaces.shared);
  }
  return size;
}

// This comes before a target turns shared variables into something else.
void measure_shared(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (build->settings->is_slice && ir_entry(build, function))
      ir_entry(build, function)->shared_bytes = shared_size(build, function);
  }
}

static size_t frame_size(const struct build *build, LLVMValueRef function) {
  size_t size = 0;
  for (LLVMValueRef at = ir_first_instruction(function); at; at = LLVMGetNextInstruction(at))
    if (LLVMIsAAllocaInst(at) && !ir_is_dynamic_alloca(at))
      size += ir_size(build, LLVMGetAllocatedType(at)) *
              LLVMConstIntGetZExtValue(LLVMGetOperand(at, 0));
  return size;
}

// `visits` maps a function to itself while it is on the path, and to the module once it is done.
static void find_recursion(struct refusals *refusals, struct map *visits, LLVMValueRef function) {
  struct build *build = refusals->build;
  map_put(build->arena, visits, function, function);
  EACH_INSTRUCTION(instruction, function) {
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    if (!callee || !LLVMIsAFunction(callee))
      continue;
    if (map_get(visits, callee) == callee)
      refuse(refusals, instruction, "'%s' is recursive, which the %s target cannot do",
             source_name(build, callee), build->target->name);
    else if (!map_get(visits, callee))
      find_recursion(refusals, visits, callee);
  }
  map_put(build->arena, visits, function, build->module);
}

void check_resources(struct refusals *refusals) {
  struct build *build = refusals->build;
  const struct target *target = build->target;
  size_t shared = 0, constant = 0;
  EACH_VARIABLE(variable, build->module) {
    check_limit(refusals, variable, "memory", variable_size(build, variable), largest_variable);
    shared += size_in_space(build, variable, target->spaces.shared);
    size_t own = size_in_space(build, variable, target->spaces.constant);
    if (own && (constant += own) > target->limits.constant_bytes)
      refuse(refusals, variable,
             "with '%s', constant memory takes %zu bytes, but the %s target allows %zu",
             source_name(build, variable), constant, target->name, target->limits.constant_bytes);
  }
  struct map visits = {0};
  EACH_FUNCTION(function, build->module) {
    check_limit(refusals, function, "stack", frame_size(build, function),
                target->limits.stack_bytes);
    if (!target->can.recursion && !map_get(&visits, function))
      find_recursion(refusals, &visits, function);
    if (!ir_entry(build, function))
      continue;
    check_limit(refusals, function, "parameters", ir_parameter_bytes(build, function),
                target->limits.parameter_bytes);
    // Following each kernel's calls is worth it only if all together are over the limit.
    if (shared > target->limits.shared_bytes)
      check_limit(refusals, function, "static shared memory", shared_size(build, function),
                  target->limits.shared_bytes);
  }
}

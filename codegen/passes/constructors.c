// Ensures: there is no constructor list. Those constructors that share a variable with a kernel,
// or with another such constructor, run before the first kernel. The rest are host code.
#include "codegen/passes/passes.h"
#include "codegen/reach.h"
#include "codegen/refuse.h"

#include <stdlib.h>

struct constructor {
  LLVMValueRef function;
  uint64_t priority;
  size_t position;
  bool needed;
};

typedef LIST(struct constructor) constructor_list;

static int by_priority(const void *left_item, const void *right_item) {
  const struct constructor *left = left_item, *right = right_item;
  if (left->priority != right->priority)
    return left->priority < right->priority ? -1 : 1;
  return left->position < right->position ? -1 : 1;
}

// An item is { priority, function, data }.
static constructor_list read_list(struct build *build, LLVMValueRef items) {
  constructor_list list = {0};
  for (int i = 0; items && i < LLVMGetNumOperands(items); i++) {
    LLVMValueRef item = LLVMGetOperand(items, i);
    LLVMValueRef function = ir_base_object(LLVMGetAggregateElement(item, 1));
    if (LLVMIsAFunction(function))
      PUSH(build->arena, &list,
           (struct constructor){function,
                                LLVMConstIntGetZExtValue(LLVMGetAggregateElement(item, 0)),
                                (size_t)i, false});
  }
  if (list.count)
    qsort(list.items, list.count, sizeof *list.items, by_priority);
  return list;
}

static bool shares_state(struct build *build, const struct reach *needed, LLVMValueRef function) {
  struct reach own = {0};
  reach_from(build, &own, function);
  EACH(global, own.order) {
    if (LLVMIsAGlobalVariable(*global) && !LLVMIsGlobalConstant(*global) &&
        reach_via(needed, *global))
      return true;
  }
  return false;
}

static bool mark_needed(struct build *build, constructor_list list) {
  struct reach needed = reach_from_roots(build);
  bool any = false;
  for (bool grew = true; grew; any |= grew) {
    grew = false;
    EACH(constructor, list) {
      if (constructor->needed || !shares_state(build, &needed, constructor->function))
        continue;
      reach_from(build, &needed, constructor->function);
      grew = constructor->needed = true;
    }
  }
  return any;
}

static void call_needed(struct build *build, constructor_list list) {
  bool possible = build->target->can.waiting && build->entries.count;
  struct refusals refusals = {.build = build};
  if (possible)
    add_startup_function(build, "devk.constructors");
  EACH(constructor, list) {
    if (!constructor->needed)
      continue;
    if (possible && !LLVMCountParams(constructor->function))
      ir_call(build, constructor->function, NULL, 0);
    else
      refuse(&refusals, constructor->function,
             "constructor '%s' sets up what kernels use, but nothing can run it on this target",
             ir_name(constructor->function));
  }
  if (possible)
    LLVMBuildRetVoid(build->builder);
}

void run_constructors(struct build *build) {
  LLVMValueRef variable = LLVMGetNamedGlobal(build->module, "llvm.global_ctors");
  if (!variable)
    return;
  constructor_list list = read_list(build, LLVMGetInitializer(variable));
  LLVMDeleteGlobal(variable);
  if (mark_needed(build, list))
    call_needed(build, list);
}

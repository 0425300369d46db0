// For targets where a thread can end only by returning from its kernel.
// Ensures: a call that ends the thread is such a return, or is refused.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/refuse.h"

static void force_inline(struct build *build, LLVMValueRef function) {
  ir_remove_flag(function, "noinline");
  ir_remove_flag(function, "optnone");
  ir_add_flag(function, LLVMAttributeFunctionIndex, "alwaysinline");
  value_list calls = ir_calls_of(build, ir_name(function));
  EACH(call, calls) {
    LLVMRemoveCallSiteEnumAttribute(*call, LLVMAttributeFunctionIndex,
                                    ir_attribute_kind("noinline"));
  }
}

void inline_into_kernels(struct build *build, const char *const *names, size_t count) {
  struct map reaching = {0};
  bool found = false;
  for (size_t i = 0; i < count; i++)
    if (ir_named(build->module, names[i]))
      ir_find_dependents(build, ir_named(build->module, names[i]), &reaching);
  EACH_FUNCTION(function, build->module) {
    if (!map_get(&reaching, function) || ir_entry(build, function))
      continue;
    force_inline(build, function);
    found = true;
  }
  if (found)
    machine_run_passes(build, build->module, "function(unreachableblockelim),always-inline");
}

void return_at(struct build *build, LLVMValueRef call) {
  LLVMValueRef function = ir_function_of(call);
  LLVMBasicBlockRef block = LLVMGetInstructionParent(call);
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  ir_remove_flag(function, "noreturn");
  bridge_split_block(call);
  LLVMBuilderRef builder = ir_at_end(build, block);
  if (LLVMGetTypeKind(result) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(builder);
  else
    LLVMBuildRet(builder, LLVMConstNull(result));
  ir_replace(call, NULL);
}

void lower_exits(struct build *build) {
  inline_into_kernels(build, (const char *[]){END_FUNCTION}, 1);
  struct refusals refusals = {.build = build};
  value_list calls = ir_calls_of(build, END_FUNCTION);
  EACH(call, calls) {
    if (!ir_entry(build, ir_function_of(*call)))
      refuse(&refusals, *call,
             "on the %s target a thread cannot exit from a function that is recursive, is called "
             "through a pointer or is exported",
             build->target->name);
    return_at(build, *call);
  }
}

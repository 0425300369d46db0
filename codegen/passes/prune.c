// Needs: kernels separated, and build->kept filled.
// Ensures: only what those reach is left. External linkage now means "the host can find it by
// name": kernels, what is kept, and the variables that were external. All else is internal.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/reach.h"

static void settle_linkage(struct build *build, LLVMValueRef global) {
  if (LLVMIsDeclaration(global))
    return;
  bool named = *ir_name(global) && LLVMGetLinkage(global) != LLVMPrivateLinkage;
  if (ir_entry(build, global) || (named && map_get(&build->kept, global)) ||
      (named && LLVMIsAGlobalVariable(global) && !ir_is_local(global)))
    LLVMSetLinkage(global, LLVMExternalLinkage);
  else if (!ir_is_local(global))
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

static void sort_out(struct build *build, const struct reach *reach, LLVMValueRef global,
                     value_list *dead) {
  if (reach_via(reach, global)) {
    settle_linkage(build, global);
    return;
  }
  if (LLVMIsAFunction(global))
    bridge_delete_body(global);
  else if (LLVMIsAGlobalVariable(global))
    LLVMSetInitializer(global, NULL);
  PUSH(build->arena, dead, global);
}

void prune(struct build *build) {
  struct reach reach = reach_from_roots(build);
  value_list dead = {0};
  EACH_OF(ifunc, LLVMGetFirstGlobalIFunc(build->module), LLVMGetNextGlobalIFunc) {
    if (reach_via(&reach, ifunc))
      reach_from(build, &reach, ir_base_object(LLVMGetGlobalIFuncResolver(ifunc)));
    sort_out(build, &reach, ifunc, &dead);
  }
  EACH_FUNCTION(function, build->module) {
    sort_out(build, &reach, function, &dead);
  }
  EACH_VARIABLE(variable, build->module) {
    sort_out(build, &reach, variable, &dead);
  }
  EACH(global, dead) {
    bridge_delete_global(*global);
  }
}

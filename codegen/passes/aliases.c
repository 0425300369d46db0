// Needs: every input linked, so that nothing can override a weak symbol any more.
// Ensures: no alias remains, and an undefined weak symbol is a null pointer.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

static void replace_aliases(struct build *build) {
  EACH_ALIAS(alias, build->module) {
    LLVMValueRef target = LLVMAliasGetAliasee(alias);
    if (map_get(&build->kept, alias) && !ir_entry(build, ir_base_object(target)))
      map_put(build->arena, &build->kept, ir_base_object(target), target);
    map_put(build->arena, &build->kept, alias, NULL);
    LLVMReplaceAllUsesWith(alias, target);
    bridge_delete_global(alias);
  }
}

static void resolve_weak(LLVMValueRef global) {
  if (LLVMGetLinkage(global) == LLVMExternalWeakLinkage)
    LLVMReplaceAllUsesWith(global, LLVMConstNull(LLVMTypeOf(global)));
}

void resolve_aliases(struct build *build) {
  replace_aliases(build);
  EACH_FUNCTION(function, build->module) {
    resolve_weak(function);
  }
  EACH_VARIABLE(variable, build->module) {
    resolve_weak(variable);
  }
}

// Ensures: launch bounds are in build->entries, what must stay is in build->kept, and the arrays
// that listed them are gone, along with every mark of the machine that the IR was made for.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

#include <llvm-c/Comdat.h>
#include <string.h>

static void consume_list(struct build *build, const char *name,
                         void (*read)(struct build *, LLVMValueRef item)) {
  LLVMValueRef list = LLVMGetNamedGlobal(build->module, name);
  if (!list)
    return;
  LLVMValueRef items = LLVMGetInitializer(list);
  for (int i = 0; items && read && i < LLVMGetNumOperands(items); i++)
    read(build, LLVMGetOperand(items, i));
  LLVMDeleteGlobal(list);
}

// A kernel's C function is called by its thunk, if it has one.
static struct entry *entry_for(struct build *build, LLVMValueRef function) {
  struct entry *entry = ir_entry(build, function);
  if (entry || !LLVMIsAFunction(function))
    return entry;
  LLVMValueRef thunk = LLVMGetNamedFunction(
      build->module, arena_format(build->arena, BRIDGE_THUNK_PREFIX "%s", ir_name(function)));
  return thunk ? ir_entry(build, thunk) : NULL;
}

static void read_used(struct build *build, LLVMValueRef item) {
  LLVMValueRef global = ir_base_object(item);
  if (!entry_for(build, global))
    map_put(build->arena, &build->kept, global, global);
}

static LLVMValueRef pointee(LLVMValueRef pointer) {
  LLVMValueRef variable = pointer ? ir_base_object(pointer) : NULL;
  return variable && LLVMIsAGlobalVariable(variable) ? LLVMGetInitializer(variable) : NULL;
}

static unsigned argument(LLVMValueRef arguments, unsigned index) {
  LLVMValueRef value = arguments ? LLVMGetAggregateElement(arguments, index) : NULL;
  return value && LLVMIsAConstantInt(value) ? (unsigned)LLVMConstIntGetZExtValue(value) : 0;
}

// An item is { target, name, file, line, arguments }.
static void read_annotation(struct build *build, LLVMValueRef item) {
  static const char wanted[] = "devk.launch_bounds";
  LLVMValueRef name = pointee(LLVMGetAggregateElement(item, 1));
  size_t size;
  if (!name || !LLVMIsAConstantDataArray(name) || !LLVMIsConstantString(name) ||
      strncmp(LLVMGetAsString(name, &size), wanted, sizeof wanted) != 0)
    return;
  struct entry *entry = entry_for(build, ir_base_object(LLVMGetAggregateElement(item, 0)));
  if (!entry)
    return;
  entry->max_threads = argument(pointee(LLVMGetAggregateElement(item, 4)), 0);
  entry->min_blocks = argument(pointee(LLVMGetAggregateElement(item, 4)), 1);
}

static void reset_global(struct build *build, LLVMValueRef global) {
  LLVMSetComdat(global, NULL);
  LLVMSetVisibility(global, LLVMDefaultVisibility);
  LLVMSetDLLStorageClass(global, LLVMDefaultStorageClass);
  LLVMLinkage linkage = LLVMGetLinkage(global);
  if (build->settings->keep_all && !LLVMIsDeclaration(global) && !ir_is_local(global) &&
      linkage != LLVMAppendingLinkage && linkage != LLVMAvailableExternallyLinkage &&
      !entry_for(build, global))
    map_put(build->arena, &build->kept, global, global);
}

static void reset_function(struct build *build, LLVMValueRef function) {
  static const char *const keys[] = {"target-cpu",
                                     "target-features",
                                     "tune-cpu",
                                     "probe-stack",
                                     "frame-pointer",
                                     "split-stack",
                                     "fentry-call",
                                     "function-instrument",
                                     "patchable-function",
                                     "patchable-function-entry",
                                     "patchable-function-prefix",
                                     "instrument-function-entry-inlined",
                                     "instrument-function-exit-inlined"};
  static const char *const flags[] = {"ssp",     "sspreq",    "sspstrong",
                                      "uwtable", "safestack", "shadowcallstack"};
  reset_global(build, function);
  LLVMSetSection(function, "");
  if (ir_is_intrinsic(function))
    return;
  for (size_t i = 0; i < COUNT(keys); i++)
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, keys[i],
                                     strlen(keys[i]));
  for (size_t i = 0; i < COUNT(flags); i++)
    ir_remove_flag(function, flags[i]);
}

void read_annotations(struct build *build) {
  consume_list(build, "llvm.used", read_used);
  consume_list(build, "llvm.compiler.used", read_used);
  consume_list(build, "llvm.global.annotations", read_annotation);
  // A module is never unloaded in a way that could run them.
  consume_list(build, "llvm.global_dtors", NULL);
  EACH_FUNCTION(function, build->module) {
    reset_function(build, function);
  }
  EACH_VARIABLE(variable, build->module) {
    reset_global(build, variable);
  }
}

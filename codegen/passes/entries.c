// No target can call a kernel or take its address as a function's.
// Needs: no aliases and no label addresses.
// Ensures: each kernel is an external function that nothing refers to, under a name that neither
// the library nor the optimizer gives a meaning. One that was referred to is now a plain function,
// and a copy of it is the kernel.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

#include <string.h>

// Launch bounds and the like are for the new kernel only.
static void strip_kernel_attributes(struct build *build, LLVMValueRef function, unsigned index) {
  unsigned count = LLVMGetAttributeCountAtIndex(function, index);
  LLVMAttributeRef *attributes = NEW(build->arena, LLVMAttributeRef, count);
  LLVMGetAttributesAtIndex(function, index, attributes);
  for (unsigned i = 0, length; i < count; i++) {
    const char *key = LLVMIsStringAttribute(attributes[i])
                          ? LLVMGetStringAttributeKind(attributes[i], &length)
                          : "";
    if (starts_with(key, "nvvm.") || starts_with(key, "amdgpu-"))
      LLVMRemoveStringAttributeAtIndex(function, index, key, strlen(key));
  }
}

static LLVMValueRef copy_as_kernel(struct build *build, LLVMValueRef body) {
  LLVMValueRef kernel = bridge_clone_function(body);
  ir_unmark_entry(body);
  strip_kernel_attributes(build, body, LLVMAttributeFunctionIndex);
  for (unsigned i = 0; i < LLVMCountParams(body); i++)
    strip_kernel_attributes(build, body, i + 1);
  return kernel;
}

// The C function behind a thunk belongs in it.
static void inline_into_thunk(LLVMValueRef thunk) {
  EACH_INSTRUCTION(instruction, thunk) {
    if (LLVMIsACallInst(instruction) && !ir_is_intrinsic(LLVMGetCalledValue(instruction)))
      ir_add_flag(instruction, LLVMAttributeFunctionIndex, "alwaysinline");
  }
}

void separate_entries(struct build *build) {
  value_list kernels = {0};
  EACH_FUNCTION(function, build->module) {
    if (ir_entry(build, function))
      PUSH(build->arena, &kernels, function);
  }
  EACH(marked, kernels) {
    const struct entry *entry = ir_entry(build, *marked);
    if (starts_with(ir_name(*marked), BRIDGE_THUNK_PREFIX))
      inline_into_thunk(*marked);
    LLVMValueRef kernel = bridge_has_live_uses(*marked) ? copy_as_kernel(build, *marked) : *marked;
    ir_set_name(kernel, arena_format(build->arena, "devk.kernel.%s", entry->kernel.symbol));
    LLVMSetLinkage(kernel, LLVMExternalLinkage);
    LLVMSetUnnamedAddress(kernel, LLVMNoUnnamedAddr);
    if (build->target->describe_entry)
      build->target->describe_entry(build, kernel, entry);
  }
}

// For targets whose kernels take only global pointers and scalars in registers.
// Needs: kernels that nothing refers to.
// Ensures: a kernel's generic pointer parameter is a global one, cast back at the start, and all
// that is not a scalar arrives in memory, in the way that the target names.
#include "codegen/passes/passes.h"

static bool needs_memory(struct ir_parameter parameter) {
  return parameter.in_memory || ir_has_members(parameter.type) || parameter.size > 8;
}

static LLVMTypeRef carrier(struct build *build, struct ir_parameter parameter) {
  if (needs_memory(parameter))
    return LLVMPointerTypeInContext(build->context, build->target->kernel_memory.space);
  if (parameter.type == LLVMPointerTypeInContext(build->context, build->target->spaces.generic))
    return LLVMPointerTypeInContext(build->context, build->target->spaces.global);
  return parameter.type;
}

static void describe_memory(struct build *build, LLVMValueRef kernel, unsigned index,
                            struct ir_parameter parameter) {
  const char *attribute = build->target->kernel_memory.attribute;
  ir_add_attribute(
      kernel, index + 1,
      LLVMCreateTypeAttribute(build->context, ir_attribute_kind(attribute), parameter.type));
  ir_add_attribute(
      kernel, index + 1,
      LLVMCreateEnumAttribute(build->context, ir_attribute_kind("align"), parameter.align));
}

// The body may write to its copy of the parameter.
static LLVMValueRef receive(struct build *build, LLVMValueRef fresh, LLVMValueRef old,
                            struct ir_parameter parameter) {
  LLVMBuilderRef builder = build->builder;
  if (parameter.in_memory && ir_space(fresh) != build->target->spaces.stack) {
    LLVMValueRef copy =
        ir_stack_slot(build, LLVMGetParamParent(fresh), parameter.type, parameter.align);
    LLVMBuildMemCpy(builder, copy, parameter.align, fresh, parameter.align,
                    ir_integer(build, 64, parameter.size));
    fresh = copy;
  } else if (!parameter.in_memory && needs_memory(parameter)) {
    return LLVMBuildLoad2(builder, parameter.type, fresh, "");
  }
  return LLVMTypeOf(fresh) == LLVMTypeOf(old)
             ? fresh
             : LLVMBuildAddrSpaceCast(builder, fresh, LLVMTypeOf(old), "");
}

static void rewrite(struct build *build, LLVMValueRef old) {
  unsigned count = LLVMCountParams(old);
  LLVMTypeRef *types = NEW(build->arena, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++)
    types[i] = carrier(build, ir_parameter(build, old, i));
  LLVMValueRef kernel = ir_move_function(
      build, old, LLVMFunctionType(LLVMVoidTypeInContext(build->context), types, count, false));
  ir_at_start(build, kernel);
  for (unsigned i = 0; i < count; i++) {
    struct ir_parameter parameter = ir_parameter(build, old, i);
    LLVMValueRef from = LLVMGetParam(old, i), to = LLVMGetParam(kernel, i);
    if (needs_memory(parameter))
      describe_memory(build, kernel, i, parameter);
    else
      ir_copy_attributes(build, kernel, i + 1, old, i + 1);
    ir_set_name(to, ir_name(from));
    LLVMReplaceAllUsesWith(from, receive(build, to, from, parameter));
  }
  LLVMDeleteFunction(old);
}

void place_kernel_parameters(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    if (build->target->kernel_memory.attribute && ir_entry(build, function))
      rewrite(build, function);
  }
}

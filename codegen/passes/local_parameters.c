// OpenCL's `local` pointer parameters, on every target in the same way.
// Needs: kernels that nothing refers to.
// Ensures: such a parameter is a 64-bit size. Its memory is that many bytes of dynamic shared
// memory, from the next multiple of DEVK_LOCAL_ALIGNMENT after that of the one before.
#include "codegen/passes/passes.h"
#include "codegen/refuse.h"

static bool is_local_pointer(const struct build *build, LLVMValueRef value) {
  return LLVMTypeOf(value) ==
         LLVMPointerTypeInContext(build->context, build->target->spaces.shared);
}

static bool has_local_parameter(const struct build *build, LLVMValueRef kernel) {
  EACH_OF(param, LLVMGetFirstParam(kernel), LLVMGetNextParam) {
    if (is_local_pointer(build, param))
      return true;
  }
  return false;
}

static LLVMValueRef add_dynamic_memory(struct build *build) {
  LLVMValueRef memory = LLVMAddGlobalInAddressSpace(
      build->module, LLVMArrayType2(LLVMInt8TypeInContext(build->context), 0), "__devk_local",
      build->target->spaces.shared);
  LLVMSetAlignment(memory, DEVK_LOCAL_ALIGNMENT);
  return memory;
}

static void refuse_overlap(struct build *build, LLVMValueRef kernel) {
  struct refusals refusals = {.build = build};
  struct reach reach = {0};
  reach_from(build, &reach, kernel);
  EACH(global, reach.order) {
    if (LLVMIsDeclaration(*global) && is_local_pointer(build, *global))
      refuse(&refusals, kernel, "'%s' would overlap this kernel's local parameters",
             source_name(build, *global));
  }
}

// Shared memory is small, and 32-bit arithmetic is what the targets address it with.
static LLVMValueRef after(struct build *build, LLVMValueRef start, LLVMValueRef size) {
  LLVMBuilderRef builder = build->builder;
  size = LLVMBuildTrunc(builder, size, LLVMInt32TypeInContext(build->context), "");
  size = LLVMBuildAdd(builder, size, ir_integer(build, 32, DEVK_LOCAL_ALIGNMENT - 1), "");
  size = LLVMBuildAnd(builder, size, ir_integer(build, 32, -(unsigned)DEVK_LOCAL_ALIGNMENT), "");
  return LLVMBuildGEP2(builder, LLVMInt8TypeInContext(build->context), start, &size, 1, "");
}

static void rewrite(struct build *build, LLVMValueRef old, LLVMValueRef memory) {
  unsigned count = LLVMCountParams(old);
  LLVMTypeRef type = LLVMGlobalGetValueType(old), *types = NEW(build->arena, LLVMTypeRef, count);
  LLVMGetParamTypes(type, types);
  for (unsigned i = 0; i < count; i++)
    if (is_local_pointer(build, LLVMGetParam(old, i)))
      types[i] = LLVMInt64TypeInContext(build->context);
  LLVMValueRef kernel =
      ir_move_function(build, old, LLVMFunctionType(LLVMGetReturnType(type), types, count, false));
  ir_at_start(build, kernel);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef from = LLVMGetParam(old, i), to = LLVMGetParam(kernel, i);
    ir_set_name(to, ir_name(from));
    LLVMReplaceAllUsesWith(from, is_local_pointer(build, from) ? memory : to);
    if (is_local_pointer(build, from))
      memory = after(build, memory, to);
    else
      ir_copy_attributes(build, kernel, i + 1, old, i + 1);
  }
  LLVMDeleteFunction(old);
}

void place_local_parameters(struct build *build) {
  LLVMValueRef memory = NULL;
  EACH_FUNCTION(function, build->module) {
    if (!ir_entry(build, function) || !has_local_parameter(build, function))
      continue;
    refuse_overlap(build, function);
    memory = memory ? memory : add_dynamic_memory(build);
    rewrite(build, function, memory);
  }
}

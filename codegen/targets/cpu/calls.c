// Small tools for building and reading the calls and values that the runtime's contract defines.
#include "codegen/targets/cpu/cpu.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

LLVMTypeRef cpu_pointer_type(struct build *build) {
  return LLVMPointerTypeInContext(build->context, 0);
}

LLVMTypeRef cpu_word_type(struct build *build) { return LLVMInt32TypeInContext(build->context); }

LLVMValueRef cpu_offset(struct build *build, LLVMValueRef pointer, LLVMValueRef bytes) {
  return LLVMBuildGEP2(build->builder, LLVMInt8TypeInContext(build->context), pointer, &bytes, 1,
                       "");
}

LLVMValueRef cpu_generic(struct build *build, LLVMValueRef pointer) {
  return LLVMBuildPointerCast(build->builder, pointer, cpu_pointer_type(build), "");
}

LLVMValueRef cpu_thread(struct build *build) {
  return cpu_call(build, "thread", cpu_word_type(build), NULL, 0);
}

LLVMValueRef cpu_call(struct build *build, const char *name, LLVMTypeRef result,
                      LLVMValueRef *arguments, unsigned count) {
  name = arena_format(build->arena, CPU_PREFIX "%s", name);
  LLVMValueRef function = LLVMGetNamedFunction(build->module, name);
  if (!function) {
    LLVMTypeRef *params = NEW(build->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
      params[i] = LLVMTypeOf(arguments[i]);
    result = result ? result : LLVMVoidTypeInContext(build->context);
    function = LLVMAddFunction(build->module, name, LLVMFunctionType(result, params, count, false));
    ir_add_flag(function, LLVMAttributeFunctionIndex, "nounwind");
    if (has_word(CPU_PLACES, name))
      LLVMAddAttributeAtIndex(
          function, LLVMAttributeFunctionIndex,
          LLVMCreateEnumAttribute(build->context, ir_attribute_kind("memory"), 0));
  }
  return ir_call(build, function, arguments, count);
}

const char *cpu_callee(LLVMValueRef instruction) {
  return ir_calls(instruction, CPU_PREFIX)
             ? ir_name(LLVMGetCalledValue(instruction)) + strlen(CPU_PREFIX)
             : NULL;
}

// None of the runtime's structures changes during a call.
LLVMValueRef cpu_load_field(struct build *build, LLVMValueRef base, size_t offset,
                            LLVMTypeRef type) {
  LLVMValueRef distance = ir_integer(build, 64, offset);
  LLVMValueRef field = LLVMBuildInBoundsGEP2(build->builder, LLVMInt8TypeInContext(build->context),
                                             base, &distance, 1, "");
  LLVMValueRef value = LLVMBuildLoad2(build->builder, type, field, "");
  LLVMSetMetadata(
      value, LLVMGetMDKindIDInContext(build->context, "invariant.load", strlen("invariant.load")),
      LLVMMetadataAsValue(build->context, LLVMMDNodeInContext2(build->context, NULL, 0)));
  return value;
}

void cpu_run_passes(struct build *build, LLVMValueRef function, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMCantFail(LLVMRunPassesOnFunction(function, passes, build->machine, options));
  LLVMDisposePassBuilderOptions(options);
}

LLVMValueRef cpu_read_slot(struct build *build, LLVMValueRef slot) {
  return slot ? LLVMBuildLoad2(build->builder, LLVMGetAllocatedType(slot), slot, "") : NULL;
}

bool is_division(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

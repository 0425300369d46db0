// Small tools for building and reading the calls and values that the runtime's contract defines.
#include "codegen/targets/cpu/cpu.h"

#include "codegen/refuse.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

LLVMTypeRef cpu_pointer_type(struct build *build) {
  return LLVMPointerTypeInContext(build->context, 0);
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

LLVMValueRef cpu_site(struct build *build, LLVMValueRef instruction, size_t order, size_t phase) {
  struct place place = instruction_place(build, instruction);
  const char *text = place.line ? arena_format(build->arena, "%s:%u", place.file, place.line) : "";
  LLVMValueRef fields[] = {ir_integer(build, 32, order), ir_integer(build, 32, phase),
                           LLVMConstStringInContext2(build->context, text, strlen(text), false)};
  LLVMValueRef value = LLVMConstStructInContext(build->context, fields, COUNT(fields), false);
  LLVMValueRef site = LLVMAddGlobal(build->module, LLVMTypeOf(value), CPU_PREFIX "site");
  LLVMSetInitializer(site, value);
  LLVMSetGlobalConstant(site, true);
  LLVMSetLinkage(site, LLVMPrivateLinkage);
  return site;
}

bool cpu_is_site(LLVMValueRef variable) { return strstr(ir_name(variable), CPU_PREFIX "site"); }

void cpu_fill_site(struct build *build, LLVMValueRef instruction, size_t order, size_t phase) {
  const char *name = cpu_callee(instruction);
  if (!name || !has_word("barrier warp trap release", name))
    return;
  unsigned last = LLVMGetNumArgOperands(instruction) - 1;
  if (LLVMIsNull(LLVMGetOperand(instruction, last)))
    LLVMSetOperand(instruction, last, cpu_site(build, instruction, order, phase));
}

void cpu_run_passes(struct build *build, LLVMValueRef function, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMCantFail(LLVMRunPassesOnFunction(function, passes, build->machine, options));
  LLVMDisposePassBuilderOptions(options);
}

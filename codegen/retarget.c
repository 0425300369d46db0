// IR for another 64-bit little-endian machine can take the target's triple and layout, provided
// that nothing in it would then mean something else.
#include "codegen/ir.h"

#include <string.h>

struct comparison {
  struct build *build;
  LLVMTargetDataRef theirs;
  bool spir_spaces; // numbered as in SPIR, where the target's are not, or the reverse
  struct map agreed;
};

// Sizes decide array strides, and offsets where members lie; alignment matters only through them.
static bool same_layout(struct comparison *with, LLVMTypeRef type) {
  if (!type || !LLVMTypeIsSized(type) || LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind ||
      map_get(&with->agreed, type))
    return true;
  LLVMTargetDataRef ours = with->build->layout;
  if (LLVMABISizeOfType(with->theirs, type) != LLVMABISizeOfType(ours, type))
    return false;
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return same_layout(with, LLVMGetElementType(type));
  unsigned count =
      LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMCountStructElementTypes(type) : 0;
  for (unsigned i = 0; i < count; i++)
    if (LLVMOffsetOfElement(with->theirs, type, i) != LLVMOffsetOfElement(ours, type, i) ||
        !same_layout(with, LLVMStructGetTypeAtIndex(type, i)))
      return false;
  map_put(with->build->arena, &with->agreed, type, type);
  return true;
}

static LLVMTypeRef memory_type(LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMGetElementPtr:
    return LLVMGetGEPSourceElementType(instruction);
  case LLVMAlloca:
    return LLVMGetAllocatedType(instruction);
  case LLVMLoad:
    return LLVMTypeOf(instruction);
  case LLVMStore:
    return LLVMTypeOf(LLVMGetOperand(instruction, 0));
  default:
    return NULL;
  }
}

// Global (1) and shared (3) memory have the same number everywhere; 2 and 4 do not.
static bool changes_space(const struct comparison *with, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return with->spir_spaces && LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
         (LLVMGetPointerAddressSpace(type) == 2 || LLVMGetPointerAddressSpace(type) == 4);
}

static const char *mismatch(struct comparison *with, LLVMValueRef value, LLVMTypeRef type) {
  if (changes_space(with, value))
    return "it uses an address space whose number means something else there";
  return same_layout(with, type) ? NULL
                                 : arena_format(with->build->arena, "it lays out %s differently",
                                                ir_type_name(with->build, type));
}

static const char *function_mismatch(struct comparison *with, LLVMValueRef function) {
  const char *reason = NULL;
  for (unsigned i = 0; i < LLVMCountParams(function) && !reason; i++)
    reason = mismatch(with, LLVMGetParam(function, i), ir_parameter(with->build, function, i).type);
  EACH_INSTRUCTION(instruction, function) {
    if (!reason)
      reason = mismatch(with, instruction, memory_type(instruction));
  }
  return reason;
}

// A CPU's front end has already expanded va_arg for that CPU's own argument registers.
static bool reads_host_varargs(struct build *build, LLVMModuleRef module, LLVMValueRef function) {
  const char *triple = LLVMGetTarget(module);
  bool native = build->target->can.native_varargs;
  if ((!native && (!*triple || starts_with(triple, "nvptx"))) ||
      equals(triple, build->target->triple) ||
      !LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
    return false;
  bool starts = false;
  EACH_INSTRUCTION(instruction, function) {
    if (!native && LLVMGetInstructionOpcode(instruction) == LLVMVAArg)
      return false;
    starts |= ir_calls(instruction, "llvm.va_start");
  }
  return starts;
}

static const char *find_mismatch(struct comparison *with, LLVMModuleRef module,
                                 LLVMValueRef *where) {
  if (LLVMByteOrder(with->theirs) != LLVMLittleEndian)
    return "it is big-endian";
  if (LLVMPointerSize(with->theirs) != LLVMPointerSize(with->build->layout))
    return "its pointers are not 64 bits wide";
  const char *reason;
  EACH_FUNCTION(function, module) {
    *where = function;
    if (reads_host_varargs(with->build, module, function))
      return "it reads variable arguments in its own target's way";
    if ((reason = function_mismatch(with, function)))
      return reason;
  }
  *where = NULL;
  EACH_VARIABLE(variable, module) {
    if ((reason = mismatch(with, variable, LLVMGlobalGetValueType(variable))))
      return reason;
  }
  return NULL;
}

bool retarget(struct build *build, LLVMModuleRef module, const char *file,
              const struct map *places) {
  const char *triple = LLVMGetTarget(module);
  struct comparison with = {
      .build = build,
      .theirs = *LLVMGetDataLayoutStr(module) ? LLVMGetModuleDataLayout(module) : build->layout,
      .spir_spaces =
          *triple && starts_with(triple, "spir") != starts_with(build->target->triple, "spir")};
  LLVMValueRef where = NULL;
  const char *reason = find_mismatch(&with, module, &where);
  if (reason) {
    const struct place *place = map_get(places, where);
    report(build->diagnostics, DEVK_ERROR, place ? *place : (struct place){file, 1, 1},
           "this module's data layout cannot be retargeted to %s: %s", build->target->name, reason);
    return false;
  }
  // Without a triple, only a use of SPIR's own spaces says that 0 means the stack.
  with.spir_spaces = true;
  bool renumbers = !starts_with(triple, "spir") && build->target->spaces.generic &&
                   (*triple || !find_mismatch(&with, module, &where));
  LLVMSetTarget(module, build->target->triple);
  LLVMSetModuleDataLayout(module, build->layout);
  adopt_foreign_ir(build, module, renumbers);
  return true;
}

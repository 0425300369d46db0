// A back end knows best which builtins each architecture has, and which constraints inline
// assembly may use, so those are left to it. Its message names the culprit, but no source line.
#include "codegen/passes/validate.h"

#include <string.h>

static bool is_mentioned(const char *message, const char *name) {
  size_t length = strlen(name);
  for (const char *at = message; length && (at = strstr(at, name)); at++)
    if (strchr(" \n:'", at[length]) && (at == message || strchr(" %'", at[-1])))
      return true;
  return false;
}

// The message gives an overloaded intrinsic without its type suffix.
static bool names_intrinsic(struct arena *arena, const char *message, LLVMValueRef intrinsic) {
  size_t length;
  const char *name = LLVMIntrinsicGetName(LLVMGetIntrinsicID(intrinsic), &length);
  return is_mentioned(message, arena_copy(arena, name, length));
}

static bool blames_assembly(const char *message, LLVMValueRef assembly) {
  if (!strstr(message, "constraint") && !strstr(message, "inline asm"))
    return false;
  size_t length;
  const char *constraints = LLVMGetInlineAsmConstraintString(assembly, &length);
  const char *quoted = strstr(message, "constraint '");
  return !quoted || strchr(constraints, quoted[strlen("constraint '")]);
}

static bool blame_call(struct refusals *refusals, LLVMValueRef call, const char *message) {
  struct build *build = refusals->build;
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (ir_is_intrinsic(callee) && names_intrinsic(build->arena, message, callee))
    refuse(refusals, call, "%s %s does not have the operation '%s'", build->target->name,
           build->settings->arch, ir_name(callee));
  else if (LLVMIsAInlineAsm(callee) && blames_assembly(message, callee))
    refuse(refusals, call, "invalid inline assembly: %.*s", (int)strcspn(message, "\n"), message);
  else
    return false;
  return true;
}

// The back end saw the final names, and may be speaking of the first line of a long dump.
static void blame_function(struct refusals *refusals, const char *message) {
  struct build *build = refusals->build;
  LLVMValueRef culprit = NULL;
  EACH_FUNCTION(function, build->module) {
    const struct entry *entry = ir_entry(build, function);
    if (!LLVMIsDeclaration(function) &&
        ((entry && !culprit) ||
         is_mentioned(message, entry ? entry->kernel.symbol : ir_name(function))))
      culprit = function;
  }
  const char *detail = starts_with(message, "Cannot select")
                           ? "it has no instruction for one of its operations"
                           : message;
  if (culprit)
    refuse(refusals, culprit, "%s %s cannot compile '%s': %.*s", build->target->name,
           build->settings->arch, source_name(build, culprit), (int)strcspn(detail, "\n"), detail);
}

void blame_backend_failure(struct refusals *refusals, const char *message) {
  bool found = false;
  EACH_FUNCTION(function, refusals->build->module) {
    EACH_INSTRUCTION(instruction, function) {
      if (LLVMIsACallInst(instruction))
        found |= blame_call(refusals, instruction, message);
    }
  }
  if (!found)
    blame_function(refusals, message);
}

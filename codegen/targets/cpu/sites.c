// The constants by which generated code tells the runtime where in the source it is.
#include "codegen/targets/cpu/cpu.h"

#include <ctype.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static unsigned name_kind(struct build *build) {
  static const char key[] = "devk.name";
  return LLVMGetMDKindIDInContext(build->context, key, strlen(key));
}

// Clang names a static local FUNCTION.NAME, with a further .NUMBER if that is taken.
void keep_source_name(struct build *build, LLVMValueRef variable) {
  const char *name = ir_name(variable), *dot = strchr(name, '.');
  name = dot && (isalpha((unsigned char)dot[1]) || dot[1] == '_') ? dot + 1 : name;
  LLVMMetadataRef text = LLVMMDStringInContext2(build->context, name, strcspn(name, "."));
  LLVMGlobalSetMetadata(variable, name_kind(build), LLVMMDNodeInContext2(build->context, &text, 1));
}

const char *kept_source_name(struct build *build, LLVMValueRef variable) {
  const char *name = ir_name(variable);
  unsigned length = (unsigned)strlen(name);
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(variable, &count);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef node =
        LLVMMetadataAsValue(build->context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    if (LLVMValueMetadataEntriesGetKind(entries, i) == name_kind(build))
      name = LLVMGetMDString(LLVMGetOperand(node, 0), &length);
  }
  LLVMDisposeValueMetadataEntries(entries);
  return arena_copy(build->arena, name, length);
}

static const char *file_part(struct build *build, LLVMMetadataRef scope,
                             const char *(*get)(LLVMMetadataRef, unsigned *)) {
  unsigned length = 0;
  LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
  const char *text = file ? get(file, &length) : NULL;
  return length ? arena_copy(build->arena, text, length) : "";
}

bool is_library_code(struct build *build, LLVMMetadataRef scope) {
  if (!scope)
    return true;
  const char *path = file_part(build, scope, LLVMDIFileGetFilename);
  if (*path != '/')
    path =
        arena_format(build->arena, "%s/%s", file_part(build, scope, LLVMDIFileGetDirectory), path);
  return starts_with(path, build->job->data_folder) || starts_with(path, DEVK_CLANG_RESOURCES);
}

static const char *place_in_source(struct build *build, LLVMValueRef instruction) {
  LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
  while (location && LLVMDILocationGetInlinedAt(location) &&
         is_library_code(build, LLVMDILocationGetScope(location)))
    location = LLVMDILocationGetInlinedAt(location);
  if (!location || !LLVMDILocationGetLine(location))
    return "";
  return arena_format(build->arena, "%s:%u",
                      file_part(build, LLVMDILocationGetScope(location), LLVMDIFileGetFilename),
                      LLVMDILocationGetLine(location));
}

static LLVMValueRef add_site(struct build *build, LLVMValueRef value) {
  LLVMValueRef site = LLVMAddGlobal(build->module, LLVMTypeOf(value), CPU_PREFIX "site");
  LLVMSetInitializer(site, value);
  LLVMSetGlobalConstant(site, true);
  LLVMSetLinkage(site, LLVMPrivateLinkage);
  return site;
}

LLVMValueRef cpu_site(struct build *build, LLVMValueRef instruction, unsigned access,
                      unsigned align) {
  const char *text = place_in_source(build, instruction);
  LLVMValueRef fields[] = {ir_integer(build, 32, 0),
                           ir_integer(build, 32, access),
                           ir_integer(build, 32, align),
                           ir_integer(build, 32, 1),
                           ir_integer(build, 32, 0),
                           LLVMConstStringInContext2(build->context, text, strlen(text), false)};
  return add_site(build, LLVMConstStructInContext(build->context, fields, COUNT(fields), false));
}

static void set_field(struct build *build, LLVMValueRef site, unsigned field, size_t value) {
  LLVMSetInitializer(site, LLVMBuildInsertValue(build->builder, LLVMGetInitializer(site),
                                                ir_integer(build, 32, value), field, ""));
}

unsigned site_field(LLVMValueRef site, unsigned field) {
  return (unsigned)LLVMConstIntGetZExtValue(
      LLVMGetAggregateElement(LLVMGetInitializer(site), field));
}

LLVMValueRef repeated_site(struct build *build, LLVMValueRef site, unsigned count, unsigned step) {
  site = add_site(build, LLVMGetInitializer(site));
  set_field(build, site, SITE_COUNT, count);
  set_field(build, site, SITE_STEP, step);
  return site;
}

bool cpu_is_site(LLVMValueRef variable) { return strstr(ir_name(variable), CPU_PREFIX "site"); }

void fill_sites(struct build *build, LLVMValueRef function) {
  EACH_INSTRUCTION(instruction, function) {
    const char *name = cpu_callee(instruction);
    if (!name || !has_word("barrier warp trap release", name))
      continue;
    unsigned last = LLVMGetNumArgOperands(instruction) - 1;
    if (LLVMIsNull(LLVMGetOperand(instruction, last)))
      LLVMSetOperand(instruction, last, cpu_site(build, instruction, 0, 0));
  }
}

size_t number_sites(struct build *build) {
  size_t count = 0;
  EACH_VARIABLE(site, build->module) {
    if (cpu_is_site(site))
      set_field(build, site, SITE_ORDER, count++);
  }
  return count;
}

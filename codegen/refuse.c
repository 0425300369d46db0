#include "codegen/refuse.h"

#include "codegen/bridge/bridge.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MOST_ERRORS = 50, LONGEST_CHAIN = 32 };

const char *source_name(struct build *build, LLVMValueRef global) {
  const struct entry *entry = ir_entry(build, global);
  return entry ? entry->kernel.name : arena_string(build->arena, ir_name(global));
}

static struct place location_place(struct build *build, LLVMMetadataRef location) {
  unsigned length;
  LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
  const char *name = file ? LLVMDIFileGetFilename(file, &length) : NULL;
  return (struct place){name ? arena_copy(build->arena, name, length) : NULL,
                        LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location)};
}

// The optimizer drops the line of an instruction that it moves or merges; its user may have one.
static LLVMMetadataRef location_of(LLVMValueRef instruction) {
  for (int steps = 0; steps < 4 && LLVMIsAInstruction(instruction); steps++) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (location && LLVMDILocationGetLine(location))
      return location;
    if (!LLVMGetFirstUse(instruction))
      break;
    instruction = LLVMGetUser(LLVMGetFirstUse(instruction));
  }
  return NULL;
}

struct place instruction_place(struct build *build, LLVMValueRef instruction) {
  LLVMMetadataRef location = location_of(instruction);
  return location ? location_place(build, location) : (struct place){0};
}

static const struct reach *paths(struct refusals *refusals) {
  if (!refusals->reach.order.count)
    refusals->reach = reach_from_roots(refusals->build);
  return &refusals->reach;
}

static struct place place_of(struct refusals *refusals, LLVMValueRef where) {
  struct build *build = refusals->build;
  if (LLVMIsAInstruction(where))
    return location_of(where) ? location_place(build, location_of(where))
                              : place_of(refusals, ir_function_of(where));
  if (ir_entry(build, where))
    return kernel_place(&ir_entry(build, where)->kernel);
  if ((LLVMIsAFunction(where) || LLVMIsAGlobalVariable(where)) && LLVMGetDebugLocLine(where)) {
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(where, &length);
    return (struct place){arena_copy(build->arena, file, length), LLVMGetDebugLocLine(where), 1};
  }
  LLVMValueRef user = reach_via(paths(refusals), where);
  if (user && user != where)
    return place_of(refusals, user);
  return (struct place){.file = build->job->inputs.items[0].name};
}

static const char *scope_name(struct build *build, LLVMMetadataRef location) {
  size_t length;
  const char *name = bridge_scope_function(LLVMDILocationGetScope(location), &length);
  return arena_copy(build->arena, name, length);
}

// One note for each call that the optimizer has inlined.
static void explain_inlining(struct build *build, LLVMMetadataRef location) {
  for (LLVMMetadataRef call; location && (call = LLVMDILocationGetInlinedAt(location));
       location = call)
    if (!equals(scope_name(build, location), scope_name(build, call)))
      report(build->diagnostics, DEVK_NOTE, location_place(build, call),
             "in '%s', which is called here", scope_name(build, location));
}

void explain_path(struct refusals *refusals, LLVMValueRef where) {
  struct build *build = refusals->build;
  for (int steps = 0; where && steps < LONGEST_CHAIN; steps++) {
    if (LLVMIsAInstruction(where)) {
      explain_inlining(build, location_of(where));
      where = ir_function_of(where);
    }
    LLVMValueRef user = reach_via(paths(refusals), where);
    if (ir_entry(build, where))
      report(build->diagnostics, DEVK_NOTE, place_of(refusals, where), "in kernel '%s'",
             source_name(build, where));
    if (!user || user == where)
      return;
    report(build->diagnostics, DEVK_NOTE, place_of(refusals, user), "%s'%s', which is %s here",
           LLVMIsAFunction(where) ? "in " : "through ", source_name(build, where),
           LLVMIsACallInst(user) && LLVMGetCalledValue(user) == where ? "called" : "used");
    where = user;
  }
}

static size_t error_count(const struct diagnostics *diagnostics) {
  size_t count = 0;
  EACH(diagnostic, diagnostics->list) {
    count += diagnostic->severity == DEVK_ERROR;
  }
  return count;
}

void refuse(struct refusals *refusals, LLVMValueRef where, const char *format, ...) {
  struct build *build = refusals->build;
  build->needs_places = !build->attempt.locating;
  if (build->needs_places || error_count(build->diagnostics) >= MOST_ERRORS)
    return;
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(build->arena, format, arguments);
  va_end(arguments);
  // Inlining and unrolling copy an instruction; its line is reported once.
  struct place place = place_of(refusals, where);
  const char *key = arena_format(build->arena, "%s:%u:%s", place.file, place.line, message);
  if (map_get_name(&refusals->reported, key))
    return;
  map_put_name(build->arena, &refusals->reported, key, key);
  report(build->diagnostics, DEVK_ERROR, place, "%s", message);
  if (!ir_entry(build, where))
    explain_path(refusals, where);
}

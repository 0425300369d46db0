// --bind [KERNEL.]PARAM=VALUE specializes kernels on scalar arguments.
// Needs: normalized signatures, so that a kernel's parameters are the slots of a launch.
// Ensures: a bound parameter stays in the signature but its uses are constants, and the module
// records the values for the runtime.
#include "codegen/passes/passes.h"
#include "support/element.h"

#include <stdio.h>
#include <string.h>

struct request {
  const char *word, *name, *value;
  bool matched;
};

static const devk_kernel *description_of(const struct entry *entry, const kernel_list *described) {
  if (entry->kernel.params || !described)
    return &entry->kernel;
  EACH(kernel, *described) {
    if (equals(kernel->name, entry->kernel.name))
      return kernel;
  }
  return &entry->kernel;
}

static bool names(struct arena *arena, const char *name, const devk_kernel *kernel, size_t index) {
  if (starts_with(name, kernel->name) && name[strlen(kernel->name)] == '.')
    name += strlen(kernel->name) + 1;
  return equals(name, kernel->params[index].name) ||
         equals(name, arena_format(arena, "%zu", index + 1));
}

static bool is_scalar(const devk_param *param) {
  return param->size && !param->lanes && param->kind != DEVK_KIND_POINTER &&
         param->kind != DEVK_KIND_LOCAL && element_of(param).kind != DEVK_KIND_BYTES;
}

// As with any option, the last value given for a parameter wins.
static struct binding *binding_for(struct build *build, struct entry *entry, unsigned slot) {
  EACH(binding, entry->bindings) {
    if (binding->slot == slot)
      return binding;
  }
  PUSH(build->arena, &entry->bindings, (struct binding){.slot = slot});
  return &entry->bindings.items[entry->bindings.count - 1];
}

static void read_value(struct build *build, const struct request *request, const char *kernel,
                       const devk_param *param, struct binding *binding) {
  const char *problem = parse_element(element_of(param), request->value, binding->value);
  if (problem || !fits_width(param, binding->value))
    report_failure(build->diagnostics, DEVK_USAGE,
                   "--bind %s: '%s' %s, for parameter '%s' (%s) of kernel '%s'", request->word,
                   request->value, problem ? problem : "is out of range", param->name, param->type,
                   kernel);
  binding->size = param->size;
  snprintf(binding->text, sizeof binding->text, "%s", request->word);
}

static void match(struct build *build, struct request *request, struct entry *entry,
                  const devk_kernel *kernel) {
  for (unsigned i = 0, slot = 0; i < kernel->param_count; slot += kernel->params[i++].size != 0) {
    if (!is_scalar(&kernel->params[i]) || !names(build->arena, request->name, kernel, i))
      continue;
    request->matched = true;
    read_value(build, request, kernel->name, &kernel->params[i], binding_for(build, entry, slot));
  }
}

static void read_request(struct build *build, const char *word, const kernel_list *described) {
  size_t length = strcspn(word, "=");
  if (!length || !word[length]) {
    report_failure(build->diagnostics, DEVK_USAGE, "'--bind' takes PARAM=VALUE, not '%s'", word);
    return;
  }
  struct request request = {word, arena_copy(build->arena, word, length), word + length + 1, false};
  EACH(entry, build->entries) {
    match(build, &request, entry, description_of(entry, described));
  }
  if (!request.matched)
    report_failure(build->diagnostics, DEVK_USAGE,
                   "--bind %s: no kernel has a parameter '%s' that is a number", word,
                   request.name);
}

static void specialize(struct build *build, LLVMValueRef kernel, const struct binding *binding) {
  uint64_t words[2];
  memcpy(words, binding->value, sizeof words);
  LLVMValueRef param = LLVMGetParam(kernel, binding->slot);
  LLVMValueRef bits = LLVMConstIntOfArbitraryPrecision(
      LLVMIntTypeInContext(build->context, 8 * binding->size), COUNT(words), words);
  struct ir_parameter passed = ir_parameter(build, kernel, binding->slot);
  LLVMBuilderRef builder = ir_at_start(build, kernel);
  LLVMValueRef memory = ir_stack_slot(build, kernel, passed.type, passed.align);
  LLVMSetAlignment(LLVMBuildStore(builder, bits, memory), passed.align);
  LLVMReplaceAllUsesWith(param, passed.in_memory
                                    ? LLVMBuildPointerCast(builder, memory, LLVMTypeOf(param), "")
                                    : LLVMBuildLoad2(builder, passed.type, memory, ""));
}

void bind_parameters(struct build *build) {
  if (!build->settings->binds.count)
    return;
  const kernel_list *described = build->parsed.count ? build->describe() : NULL;
  if (build->parsed.count && !described)
    return; // the job fails with libclang's errors
  EACH(word, build->settings->binds) {
    read_request(build, *word, described);
  }
  EACH_FUNCTION(function, build->module) {
    const struct entry *entry = ir_entry(build, function);
    for (size_t i = 0; entry && build_ok(build) && i < entry->bindings.count; i++)
      specialize(build, function, &entry->bindings.items[i]);
  }
}

static void record(struct build *build, const struct entry *entry) {
  LLVMValueRef bytes =
      LLVMConstStringInContext2(build->context, (const char *)entry->bindings.items,
                                entry->bindings.count * sizeof(struct binding), true);
  const char *name = arena_format(build->arena, BINDINGS_PREFIX "%s", entry->kernel.symbol);
  LLVMValueRef earlier = ir_named(build->module, name);
  if (earlier)
    set_aside(build, earlier);
  LLVMValueRef global = LLVMAddGlobalInAddressSpace(build->module, LLVMTypeOf(bytes), name,
                                                    build->target->spaces.global);
  LLVMSetInitializer(global, bytes);
  map_put(build->arena, &build->kept, global, global);
}

void record_bindings(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    const struct entry *entry = ir_entry(build, function);
    if (entry && entry->bindings.count)
      record(build, entry);
  }
}

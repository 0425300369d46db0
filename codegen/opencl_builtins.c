// Wraps a macro of <devk/opencl/builtins.h>, which says what each may use, in a function with the
// types of one overload.
#include "codegen/opencl_builtins.h"

#include "codegen/ir.h"

#include <llvm-c/Linker.h>
#include <string.h>

// What a name such as convert_int4_sat_rte says.
struct variant {
  const char *family, *rounding;
  bool saturates;
};

static bool cut_suffix(char *name, const char *suffix) {
  bool found = ends_with(name, suffix);
  if (found)
    name[strlen(name) - strlen(suffix)] = 0;
  return found;
}

static struct variant read_name(struct arena *arena, const char *written) {
  static const char *const roundings[] = {"_rte", "_rtz", "_rtp", "_rtn"};
  char *name = starts_with(written, "atom_")
                   ? arena_format(arena, "atomic%s", strchr(written, '_'))
                   : arena_string(arena, written + (starts_with(written, "half_") ? 5 : 0));
  struct variant variant = {.family = name, .rounding = "_default"};
  for (size_t i = 0; i < COUNT(roundings); i++)
    if (cut_suffix(name, roundings[i]))
      variant.rounding = roundings[i];
  cut_suffix(name, "_explicit");
  if (starts_with(name, "vload") || starts_with(name, "vstore"))
    name[strcspn(name, "123468")] = 0;
  if (starts_with(name, "convert_"))
    return (struct variant){"convert", variant.rounding, ends_with(name, "_sat")};
  return variant;
}

static const char *whole_type(struct arena *arena, struct bridge_type type) {
  if (type.space)
    return arena_format(arena, "%s %s *", type.space, type.scalar);
  return type.lanes > 1 ? arena_format(arena, "VECTOR(%s, %u)", type.scalar, type.lanes)
                        : type.scalar;
}

static const char *lane_type(struct arena *arena, struct bridge_type type) {
  return type.space ? arena_format(arena, "%s *", type.scalar) : type.scalar;
}

static unsigned lanes_of(struct bridge_type type) { return type.space ? 1 : type.lanes; }

static unsigned lane_count(const struct bridge_builtin *builtin) {
  unsigned lanes = lanes_of(builtin->result);
  for (size_t i = 0; i < builtin->param_count && lanes == 1; i++)
    lanes = lanes_of(builtin->params[i]);
  return lanes;
}

// "T a0, T a1" with the types that `spell` gives; without one, "a0, a1".
static const char *parameters(struct arena *arena, const struct bridge_builtin *builtin,
                              const char *(*spell)(struct arena *, struct bridge_type)) {
  struct text list = {.data = ""};
  for (size_t i = 0; i < builtin->param_count; i++)
    text_printf(arena, &list, "%s%s a%zu", i ? ", " : "",
                spell ? spell(arena, builtin->params[i]) : "", i);
  return list.data;
}

static const char *first_scalar(const struct bridge_builtin *builtin) {
  return builtin->param_count ? builtin->params[0].scalar : "int";
}

static const char *macro_body(struct arena *arena, const struct bridge_builtin *builtin,
                              struct variant variant, const char *kind, const char *result) {
  return arena_format(arena, "BODY(%s, %s, %u, %d, round%s, %s_%s(%s))", result,
                      first_scalar(builtin), lane_count(builtin), variant.saturates,
                      variant.rounding, kind, variant.family, parameters(arena, builtin, NULL));
}

static void write_function(struct arena *arena, struct text *out,
                           const struct bridge_builtin *builtin, const char *body) {
  text_printf(arena, out, "INLINE %s %s(%s) %s\n", whole_type(arena, builtin->result),
              builtin->symbol, parameters(arena, builtin, whole_type), body);
}

static void write_lane_by_lane(struct arena *arena, struct text *out,
                               const struct bridge_builtin *builtin, struct variant variant) {
  unsigned lanes = lane_count(builtin);
  const char *result = lane_type(arena, builtin->result);
  text_printf(arena, out, "static %s %s lane%s(int LANE%s%s) %s\n", lanes == 1 ? "INLINE" : "",
              result, builtin->symbol, builtin->param_count ? ", " : "",
              parameters(arena, builtin, lane_type),
              macro_body(arena, builtin, variant, "LANE", result));
  struct text calls = {0};
  for (unsigned lane = 0; lane < lanes; lane++) {
    text_printf(arena, &calls, "%slane%s(%u", lane ? ", " : "", builtin->symbol, lane);
    for (size_t i = 0; i < builtin->param_count; i++)
      text_printf(arena, &calls, lanes_of(builtin->params[i]) > 1 ? ", a%zu[%u]" : ", a%zu", i,
                  lane);
    text_printf(arena, &calls, ")");
  }
  write_function(
      arena, out, builtin,
      arena_format(arena, "{ return (%s)(%s); }", whole_type(arena, builtin->result), calls.data));
}

void note_builtin(struct arena *arena, struct builtins *builtins,
                  const struct bridge_builtin *builtin) {
  if (map_get_name(&builtins->known, builtin->symbol))
    return;
  const char *symbol = arena_string(arena, builtin->symbol);
  map_put_name(arena, &builtins->known, symbol, arena_string(arena, builtin->name));
  PUSH(arena, &builtins->symbols, symbol);
  struct text *out = &builtins->source;
  if (!out->size)
    text_printf(arena, out, "#include <devk/opencl/builtins.h>\n");
  if (equals(builtin->name, "printf")) {
    write_function(arena, out, builtin,
                   arena_format(arena, "{ PRINT(%s); }", translate_printf(arena, builtin)));
    return;
  }
  struct variant variant = read_name(arena, builtin->name);
  text_printf(arena, out, "#define FOR_REAL(name) name%s\n",
              equals(first_scalar(builtin), "double") ? "" : "##f");
  text_printf(arena, out, "#if defined LANE_%s\n", variant.family);
  write_lane_by_lane(arena, out, builtin, variant);
  text_printf(arena, out, "#elif defined WHOLE_%s\n", variant.family);
  write_function(arena, out, builtin,
                 macro_body(arena, builtin, variant, "WHOLE", whole_type(arena, builtin->result)));
  text_printf(arena, out, "#endif\n#undef FOR_REAL\n");
}

static bool on_diagnostic(void *user, const struct bridge_diagnostic *diagnostic) {
  struct build *build = user;
  if (diagnostic->plain.severity == DEVK_ERROR)
    report_failure(build->diagnostics, DEVK_FAULT, "an OpenCL builtin does not compile: %s",
                   diagnostic->rendered);
  return false;
}

static void on_looking(void *user, const char *path) {
  struct job *job = ((struct build *)user)->job;
  note_lookup(job->arena, &job->lookups, LOOKUP_CONTENT, path);
}

// A run of its own, so that no macro, pragma or option of the user's reaches this source.
static LLVMModuleRef compile(struct build *build, struct text source) {
  devk_source file = {"/devk-builtins.cl", source.data, source.size};
  string_list arguments = opencl_builtin_flags(build);
  PUSH(build->arena, &arguments, file.name);
  return bridge_run_clang(&(struct bridge_clang){
      .arguments = arguments.items,
      .argument_count = arguments.count,
      .files = &file,
      .file_count = 1,
      .context = build->context,
      .opencl = &(struct bridge_opencl){build->target->spaces.generic, build->target->spaces.shared,
                                        NULL},
      .user = build,
      .spelling = kernel_spelling,
      .diagnosed = on_diagnostic,
      .looking = on_looking,
  });
}

void define_builtins(struct build *build, const struct builtins *builtins, LLVMModuleRef module) {
  LLVMModuleRef definitions = builtins->symbols.count ? compile(build, builtins->source) : NULL;
  if (!definitions || LLVMLinkModules2(module, definitions))
    return;
  EACH(symbol, builtins->symbols) {
    LLVMValueRef function = LLVMGetNamedFunction(module, *symbol);
    if (function && !LLVMIsDeclaration(function))
      LLVMSetLinkage(function, LLVMInternalLinkage);
    else if (function)
      ir_set_name(function, map_get_name(&builtins->known, *symbol));
  }
}

// Runs Clang's front end on one C input and decides what its diagnostics mean for the job.
#include "codegen/bridge/bridge.h"
#include "codegen/ir.h"
#include "codegen/opencl_builtins.h"
#include "support/file.h"

#include <string.h>

struct frontend {
  struct build *build;
  devk_source source;
  bool is_cuda;
  struct map header_items; // for trim_header
  struct parsed_source parsed;
  struct map in_memory; // names of files that are not on disk
  size_t first_deferred;
  struct builtins builtins;
};

static struct place keep_place(struct arena *arena, struct bridge_place place) {
  return (struct place){place.file ? arena_string(arena, place.file) : NULL, place.line,
                        place.column};
}

// Host code may hold these; they are errors only because of the target.
static bool depends_on_target(const struct bridge_diagnostic *diagnostic) {
  static const char *const signs[] = {"this target", "current target", "' does not support it",
                                      "identifier '__builtin_", "unknown builtin"};
  for (size_t i = 0; i < COUNT(signs); i++)
    if (strstr(diagnostic->plain.message, signs[i]))
      return true;
  return equals(diagnostic->category, "Inline Assembly Issue");
}

static void defer(struct build *build, const struct bridge_diagnostic *diagnostic) {
  struct deferred_error error = {arena_string(build->arena, diagnostic->function),
                                 diagnostic->plain,
                                 arena_string(build->arena, diagnostic->rendered)};
  error.diagnostic.file = arena_string(build->arena, error.diagnostic.file);
  error.diagnostic.message = arena_string(build->arena, error.diagnostic.message);
  PUSH(build->arena, &build->deferred, error);
}

static bool on_diagnostic(void *user, const struct bridge_diagnostic *diagnostic) {
  struct build *build = ((struct frontend *)user)->build;
  devk_diagnostic plain = diagnostic->plain;
  bool is_error = plain.severity == DEVK_ERROR;
  if (is_error && plain.file && diagnostic->function && depends_on_target(diagnostic)) {
    defer(build, diagnostic);
    return true;
  }
  if (is_error && !plain.file &&
      (starts_with(plain.message, "invalid ") || starts_with(plain.message, "unknown argument")))
    report_failure(build->diagnostics, DEVK_USAGE, "%s", plain.message);
  else if (!plain.file)
    report(build->diagnostics, plain.severity, (struct place){0}, "%s", plain.message);
  else
    report_rendered(build->diagnostics, plain, diagnostic->rendered);
  return false;
}

static void on_definition(void *user, const struct bridge_definition *seen) {
  struct frontend *frontend = user;
  struct arena *arena = frontend->build->arena;
  struct definition definition = {.name = arena_string(arena, seen->name),
                                  .symbol = arena_string(arena, seen->symbol),
                                  .spelling = seen->spelling,
                                  .place = keep_place(arena, seen->place)};
  memcpy(definition.block, seen->block, sizeof definition.block);
  PUSH(arena, &frontend->parsed.definitions, definition);
}

static void on_builtin(void *user, const struct bridge_builtin *builtin) {
  struct frontend *frontend = user;
  note_builtin(frontend->build->arena, &frontend->builtins, builtin);
}

static void on_misplaced(void *user, const char *spelling, struct bridge_place place) {
  struct build *build = ((struct frontend *)user)->build;
  report(build->diagnostics, DEVK_ERROR, keep_place(build->arena, place),
         "'%s' marks a kernel, so it applies only to a function", spelling);
}

static void on_read(void *user, const char *path) {
  struct frontend *frontend = user;
  struct build *build = frontend->build;
  if (!map_get_name(&frontend->in_memory, path))
    PUSH(build->arena, &build->job->outcome.dependencies, arena_string(build->arena, path));
}

static void on_looking(void *user, const char *path) {
  struct job *job = ((struct frontend *)user)->build->job;
  note_lookup(job->arena, &job->lookups, LOOKUP_CONTENT, path);
}

static void on_builtin_macro(void *user, const char *name) {
  struct job *job = ((struct frontend *)user)->build->job;
  job->lookups.unrepeatable |= has_word("__TIME__ __DATE__ __TIMESTAMP__", name);
}

static void on_progress(void *user, size_t macro_steps, struct bridge_place place) {
  check_progress(((struct frontend *)user)->build, macro_steps,
                 (struct place){place.file, place.line, place.column});
}

static void on_preprocessed(void *user, const char *text, size_t size) {
  struct build *build = ((struct frontend *)user)->build;
  text_append(build->arena, &build->job->outcome.code, text, size);
}

// libclang has to see the same edit, so it joins the files that replace what is on disk.
static devk_source on_include(void *user, devk_source file) {
  struct frontend *frontend = user;
  struct build *build = frontend->build;
  struct text trimmed = trim_header(build, frontend->source, file.name, &frontend->header_items);
  devk_source edited = {arena_string(build->arena, file.name), trimmed.data, trimmed.size};
  if (!edited.text && frontend->is_cuda) {
    edited.text = blank_linkage_blocks(build->arena, file.text, file.size);
    edited.size = file.size;
  }
  if (edited.text)
    PUSH(build->arena, &frontend->parsed.files, edited);
  return edited;
}

static const char *without_dot(const char *path) {
  return path + (starts_with(path, "./") ? 2 : 0);
}

// Clang matches a replaced file by the very path that it composes, so headers from memory are
// placed beside the source, where both kinds of #include then look.
static void add_memory_files(struct frontend *frontend, devk_source source) {
  struct arena *arena = frontend->build->arena;
  const char *folder = folder_of(arena, source.name);
  PUSH(arena, &frontend->parsed.files, source);
  EACH(header, frontend->build->job->headers) {
    devk_source file = *header;
    bool beside =
        !equals(folder, ".") && starts_with(file.name, folder) && file.name[strlen(folder)] == '/';
    if (*file.name != '/' && !beside)
      file.name = arena_format(arena, "%s/%s", folder, without_dot(file.name));
    PUSH(arena, &frontend->parsed.files, file);
  }
  if (frontend->build->job->headers.count)
    PUSH(arena, &frontend->parsed.flags, arena_format(arena, "-I%s", folder));
  EACH(file, frontend->parsed.files) {
    map_put_name(arena, &frontend->in_memory, without_dot(file->name), file->name);
  }
}

static enum bridge_action action_for(const struct settings *settings) {
  if (settings->preprocess_only)
    return BRIDGE_PREPROCESS;
  return settings->syntax_only || equals(settings->emit, "json") ? BRIDGE_CHECK : BRIDGE_GENERATE;
}

static LLVMModuleRef run_clang(struct frontend *frontend) {
  struct build *build = frontend->build;
  string_list arguments = {0};
  EACH(flag, frontend->parsed.flags) {
    PUSH(build->arena, &arguments, *flag);
  }
  add_frontend_flags(build, &arguments);
  split_words(build->arena, frontend->parsed.is_opencl ? "-x cl" : "-x c", &arguments);
  PUSH(build->arena, &arguments, frontend->parsed.name);
  LLVMContextSetDiscardValueNames(build->context, !equals(build->settings->emit, "llvm"));
  struct bridge_opencl opencl = {build->target->spaces.generic, build->target->spaces.shared,
                                 on_builtin};
  return bridge_run_clang(&(struct bridge_clang){
      .action = action_for(build->settings),
      .arguments = arguments.items,
      .argument_count = arguments.count,
      .files = frontend->parsed.files.items,
      .file_count = frontend->parsed.files.count,
      .context = build->context,
      .records_in_memory = build->target->can.records_in_memory,
      .opencl = frontend->parsed.is_opencl ? &opencl : NULL,
      .user = frontend,
      .spelling = kernel_spelling,
      .diagnosed = on_diagnostic,
      .defined = on_definition,
      .misplaced = on_misplaced,
      .read = on_read,
      .looking = on_looking,
      .expanded = on_builtin_macro,
      .progressed = on_progress,
      .edit = frontend->parsed.is_opencl ? NULL : on_include,
      .preprocessed = on_preprocessed,
  });
}

static bool is_kernel(const struct build *build, const struct definition *definition) {
  if (!build->listed)
    return definition->spelling;
  EACH(kernel, *build->listed) {
    if (equals(kernel->name, definition->name) && kernel->line == definition->place.line)
      return true;
  }
  return false;
}

static void add_kernel(struct frontend *frontend, LLVMModuleRef module,
                       const struct definition *definition) {
  struct build *build = frontend->build;
  for (size_t i = frontend->first_deferred; i < build->deferred.count; i++) {
    const struct deferred_error *error = &build->deferred.items[i];
    if (equals(error->function, definition->symbol))
      report_rendered(build->diagnostics, error->diagnostic, error->rendered);
  }
  LLVMValueRef function = NULL;
  if (module &&
      !(function = LLVMGetNamedFunction(
            module, arena_format(build->arena, BRIDGE_THUNK_PREFIX "%s", definition->symbol))))
    function = LLVMGetNamedFunction(module, definition->symbol);
  add_entry(
      build, function,
      (devk_kernel){.name = definition->name,
                    .symbol = definition->symbol,
                    .file = definition->place.file,
                    .line = definition->place.line,
                    .column = definition->place.column,
                    .block = {definition->block[0], definition->block[1], definition->block[2]}});
}

// Nothing from another file or from the library may stand in for a body that was left out.
static void set_dropped_apart(struct frontend *frontend, LLVMModuleRef module) {
  struct build *build = frontend->build;
  for (size_t i = frontend->first_deferred; i < build->deferred.count; i++) {
    const char *name = build->deferred.items[i].function;
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (function)
      ir_set_name(function, arena_format(build->arena, DROPPED_PREFIX "%s", name));
  }
}

static LLVMModuleRef parse(struct build *build, struct frontend *frontend, devk_source source,
                           const char *language, const char *last_flag) {
  *frontend = (struct frontend){.build = build,
                                .source = source,
                                .is_cuda = equals(language, "cu"),
                                .parsed = {.name = source.name,
                                           .is_opencl = equals(language, "cl"),
                                           .flags = source_flags(build, language)},
                                .first_deferred = build->deferred.count};
  if (last_flag)
    PUSH(build->arena, &frontend->parsed.flags, last_flag);
  add_memory_files(frontend, source);
  return run_clang(frontend);
}

// OpenCL C 3.0 takes nearly all that was written for any version. But drivers default to 1.2, which
// has fewer keywords and no generic pointers, so what only that accepts is valid too.
static LLVMModuleRef parse_any_opencl(struct build *build, struct frontend *frontend,
                                      devk_source source) {
  struct diagnostics *out = build->diagnostics;
  struct diagnostics newest = {.arena = out->arena, .color = out->color}, oldest = newest;
  build->diagnostics = &newest;
  LLVMModuleRef module = parse(build, frontend, source, "cl", NULL);
  bool tries_oldest = newest.status == DEVK_REFUSED;
  if (tries_oldest) {
    build->diagnostics = &oldest;
    build->deferred.count = frontend->first_deferred;
    module = parse(build, frontend, source, "cl", "-std=cl1.2");
  }
  build->diagnostics = out;
  diagnostics_append(out, tries_oldest && oldest.status == DEVK_OK ? &oldest : &newest);
  return module;
}

LLVMModuleRef load_c(struct build *build, devk_source source, const char *language) {
  if (!check_is_text(build, &source))
    return NULL;
  bool is_cuda = equals(language, "cu");
  const char *edited =
      is_cuda ? blank_linkage_blocks(build->arena, source.text, source.size) : NULL;
  source.text = edited ? edited : source.text;
  if (*source.name == '-')
    source.name = arena_format(build->arena, "./%s", source.name);
  struct frontend frontend;
  LLVMModuleRef module = equals(language, "cl") && !chooses_opencl_version(build->settings)
                             ? parse_any_opencl(build, &frontend, source)
                             : parse(build, &frontend, source, language, NULL);
  if (is_cuda && build->diagnostics->status == DEVK_REFUSED)
    report(build->diagnostics, DEVK_NOTE, (struct place){.file = source.name},
           "devk compiles C, also in a .cu file: of C++ it takes only extern \"C\"");
  EACH(definition, frontend.parsed.definitions) {
    if (is_kernel(build, definition))
      add_kernel(&frontend, module, definition);
  }
  if (module) {
    set_dropped_apart(&frontend, module);
    unwrap_thread_locals(build, module);
    define_builtins(build, &frontend.builtins, module);
  }
  if (!build->settings->preprocess_only)
    PUSH(build->arena, &build->parsed, frontend.parsed);
  return module;
}

// The public API: a compiler handle, one compile, and its result.
#include "driver/cache.h"
#include "driver/client.h"
#include "driver/options.h"
#include "support/file.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct devk_compiler {
  struct pool pool;
  char *library;       // this library's own path
  struct digest build; // of this library, as it was when the handle was made
};

struct devk_result {
  struct arena arena;
  struct outcome outcome;
  bool cached;
};

const char *devk_version(void) { return DEVK_VERSION; }

devk_compiler *devk_compiler_create(void) {
  static const char anchor;
  Dl_info self;
  devk_compiler *compiler = calloc(1, sizeof *compiler);
  if (compiler && dladdr(&anchor, &self))
    compiler->library = canonicalize_file_name(self.dli_fname);
  if (compiler && compiler->library)
    compiler->build = digest_add_string(program_stamp(compiler->library), compiler->library);
  return compiler;
}

void devk_compiler_destroy(devk_compiler *compiler) {
  if (!compiler)
    return;
  pool_close(&compiler->pool);
  free(compiler->library);
  free(compiler);
}

// Files are read here, not in the worker, because a name such as /dev/fd/63 means something only
// in this process.
static void add_source(struct request *request, devk_source source, string_list *from_disk,
                       struct diagnostics *out) {
  struct text text = {0};
  if (!source.name || !*source.name)
    source.name = source.text ? "<memory>" : "";
  if (source.text) {
    source.size = source.size ? source.size : strlen(source.text);
  } else if (read_file(out->arena, source.name, &text)) {
    source = (devk_source){arena_string(out->arena, source.name), text.data, text.size};
    PUSH(out->arena, from_disk, source.name);
  } else {
    report(out, DEVK_ERROR, (struct place){0}, "cannot read '%s': %m", source.name);
  }
  bool is_header = ends_with(source.name, ".h") || ends_with(source.name, ".cuh");
  PUSH(out->arena, is_header ? &request->headers : &request->inputs, source);
}

static const char *working_folder(struct arena *arena) {
  char *folder = getcwd(NULL, 0);
  const char *copy = arena_string(arena, folder ? folder : "/");
  free(folder);
  return copy;
}

static void obtain(devk_compiler *compiler, struct request request, const struct settings *settings,
                   devk_result *result) {
  struct arena *arena = &result->arena;
  struct cache_key key = cache_key_of(arena, compiler->build, request, settings);
  result->cached = cache_find(arena, key, &result->outcome);
  if (result->cached)
    return;
  pool_run(&compiler->pool, arena_format(arena, "%s/devk", folder_of(arena, compiler->library)),
           encode_request(arena, request), settings, &result->outcome);
  cache_keep(arena, key, result->outcome);
  if (result->outcome.diagnostics.status == DEVK_FAULT)
    report(
        &result->outcome.diagnostics, DEVK_NOTE, (struct place){0},
        "unless the worker was killed or 'devk doctor' finds a problem, this is a fault in devk; "
        "the same options and the output of -E reproduce it, and DEVK_WORKER_STDERR=1 shows "
        "what the worker printed");
}

static void compile(devk_compiler *compiler, struct request request, const devk_source *sources,
                    size_t source_count, devk_result *result) {
  struct outcome *outcome = &result->outcome;
  struct diagnostics *out = &outcome->diagnostics;
  struct arena *arena = out->arena;
  struct settings settings;
  string_list dependencies = {0};
  if (!parse_options(request.options.items, request.options.count, &settings, out))
    return;
  for (size_t i = 0; i < source_count; i++)
    add_source(&request, sources[i], &dependencies, out);
  if (!request.inputs.count && !settings.print_flags)
    report_failure(out, DEVK_USAGE, "there is no input%s",
                   request.headers.count ? "; a header is only included, never compiled" : "");
  if (!compiler || !compiler->library)
    report_failure(out, DEVK_FAULT, "the compiler handle is not usable");
  else if (out->status == DEVK_OK)
    obtain(compiler, request, &settings, result);
  EACH(path, outcome->dependencies) {
    PUSH(arena, &dependencies, *path);
  }
  outcome->dependencies = dependencies;
}

devk_result *devk_compile(devk_compiler *compiler, const devk_source *sources, size_t source_count,
                          const char *const *options, size_t option_count) {
  devk_result *volatile result = calloc(1, sizeof *result);
  jmp_buf out_of_memory;
  if (!result || setjmp(out_of_memory)) {
    devk_result_destroy(result);
    return NULL;
  }
  struct arena *arena = &result->arena;
  arena->out_of_memory = &out_of_memory;
  result->outcome.diagnostics.arena = arena;
  struct request request = {.folder = working_folder(arena)};
  for (size_t i = 0; i < option_count; i++)
    PUSH(arena, &request.options, options[i]);
  compile(compiler, request, sources, source_count, result);
  arena->out_of_memory = NULL;
  return result;
}

static const struct outcome *outcome_of(const devk_result *result) {
  static const struct outcome no_memory = {
      .diagnostics = {.status = DEVK_FAULT, .log = {.data = "devk: error: out of memory\n"}}};
  return result ? &result->outcome : &no_memory;
}

devk_status devk_result_status(const devk_result *result) {
  return outcome_of(result)->diagnostics.status;
}

bool devk_result_ok(const devk_result *result) { return devk_result_status(result) == DEVK_OK; }

bool devk_result_cached(const devk_result *result) { return result && result->cached; }

const void *devk_result_code(const devk_result *result, size_t *size) {
  struct text code = devk_result_ok(result) ? result->outcome.code : (struct text){0};
  if (size)
    *size = code.size;
  return code.data;
}

const char *devk_result_suffix(const devk_result *result) {
  return outcome_of(result)->suffix ? outcome_of(result)->suffix : "";
}

const char *devk_result_log(const devk_result *result) {
  const char *log = outcome_of(result)->diagnostics.log.data;
  return log ? log : "";
}

const devk_diagnostic *devk_result_diagnostics(const devk_result *result, size_t *count) {
  *count = outcome_of(result)->diagnostics.list.count;
  return outcome_of(result)->diagnostics.list.items;
}

const devk_kernel *devk_result_kernels(const devk_result *result, size_t *count) {
  *count = outcome_of(result)->kernels.count;
  return outcome_of(result)->kernels.items;
}

const char *const *devk_result_dependencies(const devk_result *result, size_t *count) {
  *count = outcome_of(result)->dependencies.count;
  return outcome_of(result)->dependencies.items;
}

void devk_result_destroy(devk_result *result) {
  if (result)
    arena_free(&result->arena);
  free(result);
}

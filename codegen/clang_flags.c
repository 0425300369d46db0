// The flags that Clang's front end runs with. Clang's driver is not used: it would look at the
// host's headers and at whatever CUDA is installed.
#include "codegen/build.h"

#include <string.h>

static void add(struct build *build, string_list *flags, const char *words) {
  if (words)
    split_words(build->arena, words, flags);
}

static void add_pair(struct build *build, string_list *flags, const char *flag, const char *value) {
  PUSH(build->arena, flags, flag);
  PUSH(build->arena, flags, value);
}

static void add_all(struct build *build, string_list *flags, string_list more) {
  EACH(flag, more) {
    PUSH(build->arena, flags, *flag);
  }
}

static const char *device_headers(struct build *build) {
  return arena_format(build->arena, "%s/include", build->job->data_folder);
}

// The front end knows the prefix map only as two separate flags.
static void add_user_flags(struct build *build, string_list *flags) {
  static const char prefix_map[] = "-ffile-prefix-map=";
  EACH(flag, build->settings->source_flags) {
    if (!starts_with(*flag, prefix_map)) {
      PUSH(build->arena, flags, *flag);
      continue;
    }
    const char *map = *flag + strlen(prefix_map);
    PUSH(build->arena, flags, arena_format(build->arena, "-fmacro-prefix-map=%s", map));
    if (!build->attempt.locating)
      PUSH(build->arena, flags, arena_format(build->arena, "-fdebug-prefix-map=%s", map));
  }
}

static void add_math_flags(struct build *build, string_list *flags) {
  const struct settings *settings = build->settings;
  if (settings->fast_math)
    add(build, flags,
        "-ffast-math -ffinite-math-only -menable-no-infs -menable-no-nans -fapprox-func "
        "-funsafe-math-optimizations -fno-signed-zeros -mreassociate -freciprocal-math");
  const char *contract = settings->fast_math ? "fast" : "on";
  add(build, flags,
      arena_format(build->arena, "-ffp-contract=%s",
                   settings->fp_contract ? settings->fp_contract : contract));
}

static void add_target_flags(struct build *build, string_list *flags) {
  if (build->target->clang_arch_flags)
    add(build, flags, build->target->clang_arch_flags(build));
  else if (*build->settings->arch)
    add_pair(build, flags, "-target-cpu", build->settings->arch);
  add(build, flags, build->target->clang_flags);
}

string_list source_flags(struct build *build, const char *language) {
  string_list flags = {0};
  add_pair(build, &flags, "-triple", build->target->triple);
  add_target_flags(build, &flags);
  add(build, &flags,
      "-std=gnu23 -D__DEVK__=1 -fgnuc-version=4.2.1 -fconvergent-functions "
      "-fexperimental-max-bitint-width=1024 -nostdsysteminc -nobuiltininc "
      "-disable-pragma-debug-crash -D__DEVK_DECLARES_ON_USE");
  add(build, &flags, arena_format(build->arena, "-O%u", build->settings->optimization));
  add_pair(build, &flags, "-internal-isystem", device_headers(build));
  add_pair(build, &flags, "-internal-isystem", DEVK_CLANG_RESOURCES "/include");
  if (equals(language, "cu"))
    add(build, &flags, "-include devk/cuda.h");
  add_math_flags(build, &flags);
  add_user_flags(build, &flags);
  return flags;
}

// ptxas takes variable locations only in unoptimized code.
static const char *debug_kind(const struct build *build) {
  const struct settings *settings = build->settings;
  bool has_debugger = build->target->can.debugger;
  if (build->attempt.locating || (settings->debug && (has_debugger || !settings->optimization)))
    return "constructor";
  if (settings->debug || settings->line_tables)
    return has_debugger ? "line-tables-only" : "line-directives-only";
  return NULL;
}

void add_frontend_flags(struct build *build, string_list *flags) {
  // As a macro, __global__ also satisfies the #ifndef that guards a host-only definition.
  add(build, flags, "-D__global__=__global__ -disable-O0-optnone -fno-ident -ferror-limit 19");
  if (debug_kind(build))
    add(build, flags,
        arena_format(build->arena, "-debug-info-kind=%s -dwarf-version=2 -fdebug-compilation-dir=.",
                     debug_kind(build)));
  if (environment("SOURCE_DATE_EPOCH"))
    add_pair(build, flags, "-source-date-epoch", environment("SOURCE_DATE_EPOCH"));
  if (build->diagnostics->color)
    add(build, flags, "-fcolor-diagnostics");
  add_all(build, flags, build->settings->warning_flags);
}

// These are for Clang's driver, which is what clangd runs.
void print_editor_flags(struct build *build) {
  string_list flags = {0};
  add(build, &flags,
      arena_format(build->arena,
                   "--target=%s -xc -std=gnu23 -nostdlibinc -nogpulib -D__DEVK__=1 "
                   "-D__kernel=__attribute__((device_kernel)) "
                   "-D__global__=__attribute__((device_kernel)) -Wno-unknown-attributes",
                   build->target->triple));
  string_list internal = {0};
  add_target_flags(build, &internal);
  EACH(flag, internal) {
    add_pair(build, &flags, "-Xclang", *flag);
  }
  add_all(build, &flags, build->settings->source_flags);
  add_pair(build, &flags, "-isystem", device_headers(build));
  add_all(build, &flags, build->settings->warning_flags);
  EACH(flag, flags) {
    text_printf(build->arena, &build->job->outcome.code, "%s\n", *flag);
  }
}

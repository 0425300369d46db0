// The flags that Clang's front end runs with. Clang's driver is not used: it would look at the
// host's headers and at whatever CUDA is installed.
#include "codegen/build.h"

#include <string.h>
#include <strings.h>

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

const char *device_headers(struct build *build) {
  return arena_format(build->arena, "%s/include", build->job->data_folder);
}

static bool names_opencl_version(const char *flag) {
  return starts_with(flag, "-cl-std=") || !strncasecmp(flag, "-std=cl", strlen("-std=cl"));
}

bool chooses_opencl_version(const struct settings *settings) {
  const string_list lists[] = {settings->source_flags, settings->opencl_flags};
  for (size_t i = 0; i < COUNT(lists); i++)
    EACH(flag, lists[i]) {
      if (names_opencl_version(*flag))
        return true;
    }
  return false;
}

// The front end knows the prefix map only as two separate flags.
static void add_user_flags(struct build *build, string_list *flags, bool is_opencl) {
  static const char prefix_map[] = "-ffile-prefix-map=";
  EACH(flag, build->settings->source_flags) {
    // A job may have inputs in both languages.
    if (starts_with(*flag, "-std=") && is_opencl != names_opencl_version(*flag))
      continue;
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

static void add_contraction(struct build *build, string_list *flags) {
  const struct settings *settings = build->settings;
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

static string_list common_flags(struct build *build) {
  string_list flags = {0};
  add_pair(build, &flags, "-triple", build->target->triple);
  add_target_flags(build, &flags);
  add(build, &flags,
      "-D__DEVK__=1 -fconvergent-functions -fexperimental-max-bitint-width=1024 -nostdsysteminc "
      "-nobuiltininc -disable-pragma-debug-crash");
  add(build, &flags, arena_format(build->arena, "-O%u", build->settings->optimization));
  add_pair(build, &flags, "-internal-isystem", device_headers(build));
  add_pair(build, &flags, "-internal-isystem", DEVK_CLANG_RESOURCES "/include");
  add_contraction(build, &flags);
  return flags;
}

// The same on every target.
static const char opencl_dialect[] =
    "-std=cl3.0 -cl-fp32-correctly-rounded-divide-sqrt -cl-uniform-work-group-size "
    "-faddress-space-map-mangling=no -D__OPENCL_VERSION__=300 -U__CUDA_ARCH__ -U__IMAGE_SUPPORT__ "
    "-cl-ext=-all,+cl_khr_fp16,+cl_khr_fp64,+cl_khr_byte_addressable_store,"
    "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
    "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
    "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_clang_storage_class_specifiers,"
    "+__cl_clang_function_pointers,+__cl_clang_variadic_functions,+__cl_clang_bitfields,"
    "+__cl_clang_non_portable_kernel_param_types,+__opencl_c_fp64,+__opencl_c_int64,"
    "+__opencl_c_generic_address_space,+__opencl_c_program_scope_global_variables,"
    "+__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst,"
    "+__opencl_c_atomic_scope_device,+__opencl_c_atomic_scope_all_devices,"
    "+__opencl_c_work_group_collective_functions";

static void add_opencl_flags(struct build *build, string_list *flags) {
  // These only permit what devk does not do, or ask for what it always does.
  static const char idle[] = "-cl-denorms-are-zero -cl-kernel-arg-info -cl-no-subgroup-ifp "
                             "-cl-strict-aliasing -cl-opt-disable";
  add(build, flags, opencl_dialect);
  add(build, flags, "-fdeclare-opencl-builtins -include devk/opencl/prelude.h");
  if (build->settings->fast_math)
    add(build, flags, "-D__FAST_RELAXED_MATH__=1");
  EACH(flag, build->settings->opencl_flags) {
    if (!has_word(idle, *flag))
      PUSH(build->arena, flags, *flag);
  }
}

string_list source_flags(struct build *build, const char *language) {
  string_list flags = common_flags(build);
  if (equals(language, "cl"))
    add_opencl_flags(build, &flags);
  else
    add(build, &flags, "-std=gnu23 -fgnuc-version=4.2.1 -D__DEVK_DECLARES_ON_USE");
  if (equals(language, "cu"))
    add(build, &flags, "-D__CUDACC__=1 -include devk/cuda.h");
  if (build->settings->fast_math)
    add(build, &flags,
        "-ffast-math -ffinite-math-only -menable-no-infs -menable-no-nans -fapprox-func "
        "-funsafe-math-optimizations -fno-signed-zeros -mreassociate -freciprocal-math");
  add_user_flags(build, &flags, equals(language, "cl"));
  return flags;
}

string_list opencl_builtin_flags(struct build *build) {
  string_list flags = common_flags(build);
  add(build, &flags, opencl_dialect);
  add(build, &flags, "-w -disable-O0-optnone -fno-ident -x cl");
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

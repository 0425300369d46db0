// NVIDIA GPUs, as PTX text.
#include "codegen/ir.h"
#include "codegen/targets/ptx_version.h"

#include <ctype.h>
#include <string.h>

static void initialize(void) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
}

// Clang lacks the family architectures, such as sm_100f. With the specific one it admits a few more
// builtins, which the back end then refuses.
static const char *clang_arch_flags(struct build *build) {
  const char *number = build->settings->arch + strlen("sm_");
  int digits = (int)strcspn(number, "af");
  if (number[digits] != 'f')
    return arena_format(build->arena, "-target-cpu sm_%s", number);
  return arena_format(build->arena, "-target-cpu sm_%.*sa -U__CUDA_ARCH_FEAT_SM%.*s_ALL", digits,
                      number, digits, number);
}

// The back end declares these inside functions, where they would hide a global of the same name.
static bool is_generated_name(struct build *build, const char *name) {
  size_t length = strlen(name);
  while (length && isdigit((unsigned char)name[length - 1]))
    length--;
  char *stem = arena_copy(build->arena, name, length);
  if (!name[length])
    return false;
  if (!ends_with(stem, "_param_"))
    return has_word("param retval func_retval prototype_ __local_depot", stem);
  stem[length - strlen("_param_")] = 0;
  return LLVMGetNamedFunction(build->module, stem) != NULL;
}

static bool allows_name(struct build *build, const char *name, bool is_kernel) {
  // ptxas keeps this prefix for its own routines.
  return !starts_with(name, "__cuda_") && (is_kernel || !is_generated_name(build, name));
}

static void set_number(LLVMValueRef function, const char *key, unsigned value,
                       struct arena *arena) {
  if (value)
    LLVMAddTargetDependentFunctionAttr(function, key, arena_format(arena, "%u", value));
}

static void describe_entry(struct build *build, LLVMValueRef function, const struct entry *entry) {
  const unsigned *block = entry->kernel.block;
  if (*block)
    LLVMAddTargetDependentFunctionAttr(
        function, "nvvm.reqntid",
        arena_format(build->arena, "%u,%u,%u", block[0], block[1], block[2]));
  else
    set_number(function, "nvvm.maxntid", entry->max_threads, build->arena);
  set_number(function, "nvvm.minnctapersm", entry->min_blocks, build->arena);
  // As under nvcc, launch bounds take precedence over the option.
  if (!ir_string_attribute(function, "nvvm.maxntid") &&
      !ir_string_attribute(function, "nvvm.maxnreg"))
    set_number(function, "nvvm.maxnreg", build->settings->max_registers, build->arena);
}

static void emit(struct build *build) {
  build->isa_version = ptx_version(build);
  // With no feature, LLVM writes the architecture's lowest version.
  if (build->isa_version > lowest_ptx_version(build->settings->arch))
    machine_select(build, arena_format(build->arena, "+ptx%u", build->isa_version));
  struct text *code = &build->job->outcome.code;
  machine_emit(build, LLVMAssemblyFile, code);
  // The machine numbers every call that it has ever written.
  if (code->size && strstr(code->data, "// callseq"))
    machine_discard(build);
}

static const char *after_header(struct text ptx) {
  return strchr(strstr(ptx.data, "\n.address_size") + 1, '\n');
}

// The headers differ only in the version. A function from the driver may be declared many times.
static void join(struct build *build, const struct text *parts, size_t count) {
  struct text *out = &build->job->outcome.code, newest = parts[0];
  for (size_t i = 1; i < count; i++)
    if (memcmp(parts[i].data, newest.data, after_header(newest) - newest.data) > 0)
      newest = parts[i];
  text_append(build->arena, out, newest.data, after_header(newest) - newest.data);
  for (size_t i = 0; i < count; i++)
    text_printf(build->arena, out, "%s", after_header(parts[i]));
}

const struct target nvptx_target = {
    .name = "nvptx",
    .triple = "nvptx64-nvidia-cuda",
    .formats =
        (const struct format[]){{"ptx", ".ptx"}, {"cubin", ".cubin"}, {"fatbin", ".fatbin"}, {0}},
    .default_arch = "sm_75",
    .archs = "sm_75 sm_80 sm_86 sm_87 sm_88 sm_89 sm_90 sm_90a sm_100 sm_100a sm_100f sm_101 "
             "sm_101a sm_101f sm_103 sm_103a sm_103f sm_110 sm_110a sm_110f sm_120 sm_120a sm_120f "
             "sm_121 sm_121a sm_121f",
    // The front end admits every builtin; the version is chosen later, from what the code uses.
    .clang_flags = "-target-feature +ptx90",
    .kernel_convention = LLVMPTXKernelCallConv,
    .function_convention = LLVMCCallConv,
    .spaces = {.generic = 0, .global = 1, .shared = 3, .constant = 4, .stack = 5, .other = 7},
    .can = {.recursion = true,
            .indirect_calls = true,
            .dynamic_stack = true,
            .inline_assembly = true,
            .records_in_memory = true,
            .loses_update_order = true,
            .waiting = true,
            .widest_atomic = 64},
    .limits = {.parameter_bytes = 32764,
               .shared_bytes = 48 << 10,
               .constant_bytes = 64 << 10,
               .stack_bytes = 512 << 10},
    .intrinsic_prefixes = "nvvm",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = "vprintf malloc free __assertfail",
    .stack_test = "llvm.nvvm.isspacep.local",
    .reserved_names = "_ A7 WARP_SZ function_name inlined_at",
    .early_passes = "nvvm-reflect,function(nvvm-intr-range)",
    // ptxas does this work again, and needs fewer registers if it is left to do it alone.
    .skipped_passes =
        "slsr nary-reassociate early-cse speculative-execution canon-freeze consthoist "
        "machine-cse peephole-opt early-tailduplication machine-scheduler block-placement",
    .isa_versions = ptx_versions,
    .initialize = initialize,
    .clang_arch_flags = clang_arch_flags,
    .allows_name = allows_name,
    .describe_entry = describe_entry,
    .emit = emit,
    .join = join,
};

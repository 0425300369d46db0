// The host's x86-64 processor, as a shared object for devk's runtime. Until it is emitted, a module
// is that of a GPU, so it is normalized and validated like any other.
#include "codegen/refuse.h"
#include "codegen/targets/cpu/cpu.h"

#include <string.h>

static void initialize(void) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
}

// Every --arch sees the same source, ABI and rounding, and none of the macros that would choose
// code for a host.
static const char *clang_arch_flags([[maybe_unused]] struct build *build) {
  return "-target-cpu x86-64 -mlong-double-64 -ffloat16-excess-precision=none "
         "-fbfloat16-excess-precision=none -Wno-psabi -D__DEVK_CPU__=1 -U__x86_64__ -U__x86_64 "
         "-U__amd64__ -U__amd64 -U__MMX__ -U__SSE__ -U__SSE2__ -U__SSE_MATH__ -U__SSE2_MATH__";
}

static bool allows_name([[maybe_unused]] struct build *build, const char *name,
                        [[maybe_unused]] bool is_kernel) {
  return !equals(name, CPU_MODULE_SYMBOL);
}

// Reading a thread's place may move and merge like arithmetic.
static void free_place_reads(struct build *build, LLVMValueRef function) {
  ir_remove_flag(function, "convergent");
  ir_add_flag(function, LLVMAttributeFunctionIndex, "speculatable");
  value_list calls = ir_calls_of(build, ir_name(function));
  EACH(call, calls) {
    LLVMRemoveCallSiteEnumAttribute(*call, LLVMAttributeFunctionIndex,
                                    ir_attribute_kind("convergent"));
  }
}

// A call keeps threads from running as a vector, so inlining is worth as much as on a GPU.
static void prepare(struct build *build) {
  static const char narrow_vectors[] = "min-legal-vector-width";
  if (build->settings->check)
    add_checks(build);
  EACH_FUNCTION(function, build->module) {
    if (has_word(CPU_PLACES, ir_name(function)))
      free_place_reads(build, function);
    if (LLVMIsDeclaration(function))
      continue;
    LLVMAddTargetDependentFunctionAttr(function, "function-inline-threshold", "3000");
    LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, narrow_vectors,
                                     strlen(narrow_vectors));
  }
}

struct initializer {
  struct refusals *refusals;
  LLVMValueRef variable;
};

static void check_mention(void *context, LLVMValueRef global) {
  const struct initializer *use = context;
  struct build *build = use->refusals->build;
  if (ir_space(global) == build->target->spaces.shared)
    refuse(use->refusals, use->variable,
           "'%s' starts with the address of '%s', which is different in each block",
           source_name(build, use->variable), source_name(build, global));
}

static void finish(struct build *build) {
  struct refusals refusals = {.build = build};
  EACH_VARIABLE(variable, build->module) {
    if (LLVMGetInitializer(variable))
      each_global_in(LLVMGetInitializer(variable), check_mention,
                     &(struct initializer){&refusals, variable});
  }
}

static void find_kernels(struct lowering *lowering) {
  struct build *build = lowering->build;
  EACH_FUNCTION(function, build->module) {
    lower_traps(build, function);
    fill_sites(build, function);
    if (build->settings->check) {
      merge_checks(build, function);
      find_origins(build, function);
    }
  }
  lowering->site_count = number_sites(build);
  EACH_FUNCTION(function, build->module) {
    if (!ir_entry(build, function))
      continue;
    PUSH(build->arena, &lowering->kernels, take_arguments_from_block(build, function));
  }
  EACH_FUNCTION(function, build->module) {
    if (build->settings->check)
      track_stack(build, function);
  }
  EACH(kernel, lowering->kernels) {
    kernel->habits = survey_kernel(build, kernel->scalar.function);
  }
}

// Fibers serve any kernel. The runtime has to see each barrier to check it, and a debugger to find
// variables on a stack.
static void run_whole_block(struct build *build, const struct habits *habits,
                            struct compiled_form *form) {
  const struct settings *settings = build->settings;
  bool splits = settings->optimization && !settings->debug && !settings->check &&
                can_split_at_barriers(form->function);
  form->needs_fibers = (habits->has_barrier && !splits) ||
                       (habits->has_warp_operation && form->lanes == 1) || habits->may_spin ||
                       habits->helpers_know_thread || habits->needs_own_stack;
  if (form->needs_fibers)
    return;
  if (habits->has_barrier)
    split_at_barriers(build, form);
  else
    loop_over_block(build, *form, split_entry(build, form->function));
}

static void finish_forms(struct build *build, struct compiled_kernel *kernel) {
  run_whole_block(build, &kernel->habits, &kernel->scalar);
  if (kernel->vector.function) {
    run_whole_block(build, &kernel->habits, &kernel->vector);
    cpu_run_passes(build, kernel->vector.function,
                   "sroa," CPU_TIDY ",loop-mssa(licm),gvn," CPU_TIDY);
    cpu_run_passes(build, kernel->scalar.function, "mem2reg");
  } else if (build->settings->optimization) {
    cpu_run_passes(build, kernel->scalar.function,
                   "sroa," CPU_TIDY ",loop-mssa(licm,simple-loop-unswitch),loop(indvars),"
                   "loop-vectorize,slp-vectorizer," CPU_TIDY);
  }
}

static void lower_module(struct build *build) {
  const char *version = strstr(build->settings->arch, "-v");
  struct lowering lowering = {.build = build, .level = version ? (unsigned)(version[2] - '0') : 1};
  find_kernels(&lowering);
  lower_shared_memory(&lowering);
  EACH(kernel, lowering.kernels) {
    kernel->vector = make_vector_form(&lowering, kernel);
  }
  EACH_FUNCTION(function, build->module) {
    lower_places(build, function);
    yield_after_polls(build, function);
  }
  EACH(kernel, lowering.kernels) {
    finish_forms(build, kernel);
  }
  lower_services(build, add_module_table(&lowering));
}

// The back end may call the C library for a copy or a rounding, and compiler-rt for the rest.
static void emit(struct build *build) {
  struct text *code = &build->job->outcome.code, object = {0};
  if (equals(build->settings->emit, "asm")) {
    machine_emit(build, LLVMAssemblyFile, code);
    return;
  }
  machine_emit(build, LLVMObjectFile, &object);
  if (build_ok(build))
    link_shared_object(build, object, "-Bsymbolic -z defs --exclude-libs=ALL " DEVK_CPU_LIBRARIES,
                       code);
}

#define SERVICE_NAME(result, name, ...) " " CPU_PREFIX #name

const struct target cpu_target = {
    .name = "cpu",
    .triple = "x86_64-unknown-none-elf",
    .formats = (const struct format[]){{"so", ".so"}, {0}},
    .default_arch = "x86-64",
    .archs = "x86-64 x86-64-v2 x86-64-v3 x86-64-v4",
    .kernel_convention = LLVMCCallConv,
    .function_convention = LLVMCCallConv,
    // The back end treats all of these as one; the numbers are NVPTX's.
    .spaces = {.generic = 0, .global = 0, .shared = 3, .constant = 4, .stack = 5, .other = 1},
    .can = {.recursion = true,
            .indirect_calls = true,
            .dynamic_stack = true,
            .atomics_on_stack = true,
            .atomic_add_subnormal = true,
            .cyclic_initializers = true,
            .waiting = true,
            .native_varargs = true,
            .debugger = true,
            .checks = true,
            .widest_atomic = 64},
    .limits = {.parameter_bytes = CPU_MAX_PARAMETERS,
               .shared_bytes = 48 << 10,
               .constant_bytes = 64 << 10,
               .stack_bytes = CPU_MAX_FRAME},
    .intrinsic_prefixes = "",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = CPU_PLACES CPU_SERVICES(SERVICE_NAME),
    .reserved_names = "memcpy memmove memset memcmp bcmp fma fmaf floor floorf ceil ceilf trunc "
                      "truncf rint rintf nearbyint nearbyintf round roundf roundeven roundevenf "
                      "fmin fminf fmax fmaxf sqrt sqrtf _init _fini _DYNAMIC _GLOBAL_OFFSET_TABLE_",
    .initialize = initialize,
    .clang_arch_flags = clang_arch_flags,
    .allows_name = allows_name,
    .prepare = prepare,
    .finish = finish,
    .lower = lower_module,
    .emit = emit,
};

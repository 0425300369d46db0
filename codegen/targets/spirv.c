// OpenCL devices, as SPIR-V. The passes that `finish` calls leave only what spirv/ can write.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/targets/spirv/writer.h"

#include <spirv-tools/libspirv.h>

static const char barrier[] = "llvm.spv.group.memory.barrier.with.group.sync";
static const char *const traps[] = {"llvm.trap", "llvm.debugtrap", "llvm.ubsantrap"};

// The optimizer needs LLVM's description of the target, though not its back end.
static void initialize(void) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
}

static const char *clang_arch_flags([[maybe_unused]] struct build *build) { return ""; }

static void prepare(struct build *build) {
  claim_printf(build);
  pass_arguments_in_buffers(build);
}

// The runtime reads this variable after a launch.
static LLVMValueRef trap_flag(struct build *build) {
  static const char name[] = "__devk_trapped";
  LLVMValueRef flag = LLVMGetNamedGlobal(build->module, name);
  if (!flag) {
    flag = LLVMAddGlobalInAddressSpace(build->module, LLVMInt32TypeInContext(build->context), name,
                                       GLOBAL);
    LLVMSetInitializer(flag, ir_integer(build, 32, 0));
  }
  return flag;
}

// OpenCL has no trap, so the thread leaves a mark and ends.
static void lower_traps(struct build *build) {
  for (size_t i = 0; i < COUNT(traps); i++) {
    value_list calls = ir_calls_of(build, traps[i]);
    EACH(trap, calls) {
      LLVMValueRef mark = ir_integer(build, 32, 1);
      LLVMSetOrdering(LLVMBuildStore(ir_before(build, *trap), mark, trap_flag(build)),
                      LLVMAtomicOrderingMonotonic);
      return_at(build, *trap);
    }
  }
}

static bool is_large_switch(LLVMValueRef instruction) {
  enum { MOST_CASES = 16383 };
  return LLVMIsASwitchInst(instruction) &&
         (LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(instruction, 0))) > 64 ||
          LLVMGetNumSuccessors(instruction) > MOST_CASES);
}

static void lower_operations(struct build *build) {
  lower_printf(build);
  keep_atomics_to_words(build);
  machine_run_passes(build, build->module,
                     "function(scalarize-masked-mem-intrin,expand-reductions,scalarizer)");
  if (ir_instructions_where(build, is_large_switch).count)
    machine_run_passes(build, build->module, "function(lower-switch)");
  widen_narrow_floats(build);
  expand_to_basic_operations(build);
}

static void finish(struct build *build) {
  prune(build);
  defer_aligned_initializers(build);
  lower_indirect_calls(build);
  // Only a kernel can end its thread, or see all the places where it waits.
  const char *const in_kernels[] = {barrier, WAIT_FUNCTION, traps[0], traps[1], traps[2]};
  inline_into_kernels(build, in_kernels, COUNT(in_kernels));
  lower_exits(build);
  lower_traps(build);
  machine_run_passes(build, build->module, "function(unreachableblockelim)");
  schedule_in_rounds(build, barrier, "llvm.spv.thread.id",
                     equals(build->settings->arch, "subgroups"));
  // Lowering calls the library, whose functions need lowering in turn.
  do
    lower_operations(build);
  while (build_ok(build) && link_missing(build));
  make_loops_reducible(build);
}

static void disassemble(struct build *build, struct text binary) {
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_3);
  spv_text text = NULL;
  if (spvBinaryToText(context, (const word *)binary.data, binary.size / sizeof(word),
                      SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                      &text, NULL) == SPV_SUCCESS)
    text_append(build->arena, &build->job->outcome.code, text->str, text->length);
  else
    report_failure(build->diagnostics, DEVK_FAULT, "SPIRV-Tools cannot read the module");
  spvTextDestroy(text);
  spvContextDestroy(context);
}

static void emit(struct build *build) {
  struct text binary = {0};
  write_module(build, &binary);
  if (build_ok(build) && equals(build->settings->emit, "asm"))
    disassemble(build, binary);
  else
    build->job->outcome.code = binary;
}

const struct target spirv_target = {
    .name = "spirv",
    .triple = "spirv64-unknown-unknown",
    .formats = (const struct format[]){{"spv", ".spv"}, {0}},
    .default_arch = "",
    .archs = "subgroups",
    // The first makes C's pointers generic. The bridge admits __int128, but not its typedefs.
    .clang_flags = "-fcuda-is-device -D__SIZEOF_INT128__=16 -D__int128_t=__int128 "
                   "-D__uint128_t=unsigned/**/__int128",
    .kernel_convention = LLVMSPIRKERNELCallConv,
    .function_convention = LLVMSPIRFUNCCallConv,
    .kernel_memory = {"byval", PRIVATE},
    // No generic pointer can point into OpenCL's constant memory, and no host can write to it.
    .spaces = {.generic = GENERIC,
               .global = GLOBAL,
               .shared = LOCAL,
               .constant = GLOBAL,
               .stack = PRIVATE,
               .other = CONSTANT},
    .can = {.atomic_add_subnormal = true,
            .loses_addresses = true,
            .indirect_varargs = true,
            .widest_atomic = 64},
    // What OpenCL promises for parameters, and the most local memory that GPUs commonly have.
    .limits = {.parameter_bytes = 1024,
               .shared_bytes = 64 << 10,
               .constant_bytes = SIZE_MAX,
               .stack_bytes = SIZE_MAX},
    .intrinsic_prefixes = "spv",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = NATIVE_PRINTF
    " " STACK_TEST " __devk_sub_group_id __devk_sub_group_lane __devk_sub_group_size "
    "__devk_sub_group_shuffle __devk_sub_group_barrier",
    .stack_test = STACK_TEST,
    .lacking = "malloc free clock",
    .reserved_names = "",
    .initialize = initialize,
    .clang_arch_flags = clang_arch_flags,
    .prepare = prepare,
    .finish = finish,
    .emit = emit,
};

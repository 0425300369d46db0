// OpenCL devices, as SPIR-V. The passes that `finish` calls leave only what spirv/ can write.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/targets/spirv/writer.h"

#include <spirv-tools/libspirv.h>

static const char barrier[] = "llvm.spv.group.memory.barrier.with.group.sync";
// All but the first are failures.
static const char *const traps[] = {"__devk_end_thread", "llvm.trap", "llvm.debugtrap",
                                    "llvm.ubsantrap"};

// The optimizer needs LLVM's description of the target, though not its back end.
static void initialize(void) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
}

static void prepare(struct build *build) {
  claim_printf(build);
  pass_arguments_in_buffers(build);
}

static void force_inline(struct build *build, LLVMValueRef function) {
  ir_remove_flag(function, "noinline");
  ir_remove_flag(function, "optnone");
  ir_add_flag(function, LLVMAttributeFunctionIndex, "alwaysinline");
  value_list calls = ir_calls_of(build, ir_name(function));
  EACH(call, calls) {
    LLVMRemoveCallSiteEnumAttribute(*call, LLVMAttributeFunctionIndex,
                                    ir_attribute_kind("noinline"));
  }
}

// Only a kernel can end its thread, or see all the places where it waits.
static void inline_exits_and_waits(struct build *build) {
  const char *const names[] = {barrier, WAIT_FUNCTION, traps[0], traps[1], traps[2], traps[3]};
  struct map reaching = {0};
  for (size_t i = 0; i < COUNT(names); i++)
    if (ir_named(build->module, names[i]))
      ir_find_dependents(build, ir_named(build->module, names[i]), &reaching);
  EACH_FUNCTION(function, build->module) {
    if (map_get(&reaching, function) && !ir_entry(build, function))
      force_inline(build, function);
  }
  machine_run_passes(build, build->module, "function(unreachableblockelim),always-inline");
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
static void end_thread(struct build *build, LLVMValueRef trap, bool has_failed) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(trap);
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(ir_function_of(trap)));
  bridge_split_block(trap);
  LLVMBuilderRef builder = ir_at_end(build, block);
  if (has_failed)
    LLVMSetOrdering(LLVMBuildStore(builder, ir_integer(build, 32, 1), trap_flag(build)),
                    LLVMAtomicOrderingMonotonic);
  if (LLVMGetTypeKind(result) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(builder);
  else
    LLVMBuildRet(builder, LLVMConstNull(result));
  ir_replace(trap, NULL);
}

static void lower_traps(struct build *build) {
  for (size_t i = 0; i < COUNT(traps); i++) {
    value_list calls = ir_calls_of(build, traps[i]);
    EACH(trap, calls) {
      end_thread(build, *trap, i > 0);
    }
  }
  machine_run_passes(build, build->module, "function(unreachableblockelim)");
}

static bool is_wide_switch(LLVMValueRef instruction) {
  return LLVMIsASwitchInst(instruction) &&
         LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(instruction, 0))) > 64;
}

static void lower_operations(struct build *build) {
  lower_printf(build);
  keep_atomics_to_words(build);
  machine_run_passes(build, build->module,
                     "function(scalarize-masked-mem-intrin,expand-reductions,scalarizer)");
  if (ir_instructions_where(build, is_wide_switch).count)
    machine_run_passes(build, build->module, "function(lower-switch)");
  widen_narrow_floats(build);
  expand_to_basic_operations(build);
}

static void finish(struct build *build) {
  prune(build);
  lower_indirect_calls(build);
  inline_exits_and_waits(build);
  lower_traps(build);
  schedule_in_rounds(build, barrier, "llvm.spv.thread.id");
  // Lowering calls the library, whose functions need lowering in turn.
  do
    lower_operations(build);
  while (build_ok(build) && link_missing(build));
}

static void disassemble(struct build *build, struct text binary) {
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_0);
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
    .archs = "",
    // This makes C's pointers generic and its globals global, and admits __int128 but not its
    // typedefs.
    .clang_flags = "-fcuda-is-device -D__int128_t=__int128 -D__uint128_t=unsigned/**/__int128",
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
    .can = {.atomics_on_stack = true, .atomic_add_subnormal = true, .widest_atomic = 64},
    // What OpenCL promises for parameters, and the most local memory that GPUs commonly have.
    .limits = {.parameter_bytes = 1024,
               .shared_bytes = 64 << 10,
               .constant_bytes = SIZE_MAX,
               .stack_bytes = SIZE_MAX},
    .intrinsic_prefixes = "spv",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = NATIVE_PRINTF,
    .reserved_names = "",
    .initialize = initialize,
    .prepare = prepare,
    .finish = finish,
    .emit = emit,
};

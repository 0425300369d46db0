// AMD GPUs, as a linked code object for the HSA runtime.
#include "codegen/passes/passes.h"

enum { LARGEST_BLOCK = 1024, ARGUMENT_SLOT = 4, DYNAMIC_SHARED_ALIGNMENT = 16 };

static void initialize(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
}

static const char *arch_features(const char *arch) {
  if (has_word("gfx906 gfx908 gfx90a gfx942 gfx950 gfx9-4-generic", arch))
    return "sramecc xnack";
  return starts_with(arch, "gfx9") || starts_with(arch, "gfx101") || equals(arch, "gfx10-1-generic")
             ? "xnack"
             : "";
}

static void describe_entry(struct build *build, LLVMValueRef function, const struct entry *entry) {
  // A launch is a whole number of blocks, as in CUDA.
  LLVMAddTargetDependentFunctionAttr(function, "uniform-work-group-size", "true");
  if (entry->max_threads && entry->max_threads <= LARGEST_BLOCK)
    LLVMAddTargetDependentFunctionAttr(function, "amdgpu-flat-work-group-size",
                                       arena_format(build->arena, "1,%u", entry->max_threads));
  else if (build->settings->max_registers)
    LLVMAddTargetDependentFunctionAttr(
        function, "amdgpu-num-vgpr",
        arena_format(build->arena, "%u", build->settings->max_registers));
}

// LLVM packs variable arguments into slots of four bytes, but stores each as if it had its natural
// alignment. (varargs_through_pointer.c)
static bool fills_argument_buffer(LLVMValueRef instruction) {
  LLVMValueRef slot = LLVMIsAStoreInst(instruction) && LLVMGetAlignment(instruction) > ARGUMENT_SLOT
                          ? LLVMIsAAllocaInst(ir_base_object(ir_accessed_pointer(instruction)))
                          : NULL;
  return slot && LLVMGetAlignment(slot) == ARGUMENT_SLOT;
}

static void prepare(struct build *build) {
  value_list stores = ir_instructions_where(build, fills_argument_buffer);
  EACH(store, stores) {
    LLVMSetAlignment(*store, ARGUMENT_SLOT);
  }
  // CUDA code casts `extern __shared__ char bytes[]` to any type.
  EACH_VARIABLE(variable, build->module) {
    if (LLVMIsDeclaration(variable) && ir_space(variable) == build->target->spaces.shared &&
        LLVMGetAlignment(variable) < DYNAMIC_SHARED_ALIGNMENT)
      LLVMSetAlignment(variable, DYNAMIC_SHARED_ALIGNMENT);
  }
}

static void finish(struct build *build) {
  lower_exits(build);
  // Nothing can replace a code object's symbols, so their addresses need no table.
  EACH_VARIABLE(variable, build->module) {
    if (!ir_is_local(variable) && !LLVMIsDeclaration(variable))
      LLVMSetVisibility(variable, LLVMProtectedVisibility);
  }
  // Without this, each kernel asks the runtime for a heap, a queue and a line to the host.
  machine_run_passes(build, build->module, "amdgpu-attributor");
}

static void emit(struct build *build) {
  struct text object = {0}, *code = &build->job->outcome.code;
  if (equals(build->settings->emit, "asm")) {
    machine_emit(build, LLVMAssemblyFile, code);
    return;
  }
  machine_emit(build, LLVMObjectFile, &object);
  if (build_ok(build))
    link_shared_object(build, object, "--no-undefined", code);
}

const struct target amdgpu_target = {
    .name = "amdgpu",
    .triple = "amdgcn-amd-amdhsa",
    .formats = (const struct format[]){{"hsaco", ".hsaco"}, {0}},
    .default_arch = "gfx942",
    .archs =
        "gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx942 gfx950 gfx1010 gfx1011 "
        "gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx1100 "
        "gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1200 gfx1201 gfx9-generic "
        "gfx9-4-generic gfx10-1-generic gfx10-3-generic gfx11-generic gfx12-generic",
    .kernel_convention = LLVMAMDGPUKERNELCallConv,
    .function_convention = LLVMCCallConv,
    .kernel_memory = {"byref", 4},
    .spaces = {.generic = 0, .global = 1, .shared = 3, .constant = 4, .stack = 5},
    .can = {.recursion = true,
            .indirect_calls = true,
            .dynamic_stack = true,
            .inline_assembly = true,
            .atomics_on_stack = true,
            .atomic_add_subnormal = true,
            .cyclic_initializers = true,
            .widest_atomic = 64},
    .limits = {.parameter_bytes = 4096,
               .shared_bytes = 64 << 10,
               .constant_bytes = SIZE_MAX,
               .stack_bytes = (128 << 10) - 16},
    .intrinsic_prefixes = "amdgcn",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = "",
    .lacking = "malloc free vprintf",
    .reserved_names = "_DYNAMIC _GLOBAL_OFFSET_TABLE_",
    // These are quadratic in the length of unrolled code.
    .skipped_passes = "slsr nary-reassociate",
    .initialize = initialize,
    .arch_features = arch_features,
    .describe_entry = describe_entry,
    .prepare = prepare,
    .finish = finish,
    .emit = emit,
};

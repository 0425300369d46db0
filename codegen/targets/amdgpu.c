// AMD GPUs, as a linked code object.
#include "codegen/build.h"

static void initialize(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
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
    .archs = "gfx90a gfx942 gfx950",
    .kernel_convention = LLVMAMDGPUKERNELCallConv,
    .function_convention = LLVMCCallConv,
    .spaces = {.generic = 0, .global = 1, .shared = 3, .constant = 4, .stack = 5},
    .can = {.recursion = true,
            .indirect_calls = true,
            .inline_assembly = true,
            .atomics_on_stack = true,
            .atomic_add_subnormal = true,
            .cyclic_initializers = true,
            .widest_atomic = 64},
    .limits = {.parameter_bytes = 4096,
               .shared_bytes = 64 << 10,
               .constant_bytes = SIZE_MAX,
               .stack_bytes = 128 << 10},
    .intrinsic_prefixes = "amdgcn",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = "",
    .reserved_names = "",
    .initialize = initialize,
    .emit = emit,
};

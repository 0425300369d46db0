// AMD GPUs. It has no format of its own, so only --emit llvm applies.
#include "codegen/build.h"

static void initialize(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
}

const struct target amdgpu_target = {
    .name = "amdgpu",
    .triple = "amdgcn-amd-amdhsa",
    .formats = (const struct format[]){{0}},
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
};

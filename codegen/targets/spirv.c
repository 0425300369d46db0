// OpenCL devices, as SPIR-V. It has no format of its own, so only --emit llvm applies.
#include "codegen/build.h"

static void initialize(void) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
}

const struct target spirv_target = {
    .name = "spirv",
    .triple = "spirv64-unknown-unknown",
    .formats = (const struct format[]){{0}},
    .default_arch = "",
    .archs = "",
    // This makes C's pointers generic and its globals global.
    .clang_flags = "-fcuda-is-device",
    .kernel_convention = LLVMSPIRKERNELCallConv,
    .function_convention = LLVMSPIRFUNCCallConv,
    .spaces = {.generic = 4, .global = 1, .shared = 3, .constant = 2, .stack = 0},
    .can = {.atomics_on_stack = true, .atomic_add_subnormal = true, .widest_atomic = 64},
    .limits = {.parameter_bytes = 1024,
               .shared_bytes = 32 << 10,
               .constant_bytes = 64 << 10,
               .stack_bytes = SIZE_MAX},
    .intrinsic_prefixes = "spv",
    .native_math = "sqrt fma floor ceil trunc rint nearbyint round roundeven",
    .driver_symbols = "",
    .reserved_names = "",
    .initialize = initialize,
};

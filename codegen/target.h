// A target is one constant struct. Passes ask it for capabilities, never for its name.
#pragma once

#include "support/text.h"

#include <llvm-c/Core.h>

struct build;
struct entry;

struct format {
  const char *name, *suffix;
};

struct capabilities {
  bool recursion, indirect_calls, dynamic_stack, inline_assembly;
  bool records_in_memory;    // its C ABI passes every struct whole, by `byval` pointer
  bool atomics_on_stack;     // an atomic instruction may address the stack
  bool atomic_add_subnormal; // a float atomic add keeps subnormals
  bool cyclic_initializers;  // globals may hold each other's addresses, at any offset
  bool loses_addresses;      // a loader may garble an initializer that holds a variable's address
  bool loses_update_order;   // its back end drops the order of an atomic read-modify-write
  bool waiting;              // a thread may spin until any other makes progress
  bool native_varargs;       // its C ABI passes variable arguments in registers
  bool indirect_varargs;     // va_arg takes a pointer for each struct, even an empty one
  bool debugger;             // a debugger can stop its code, even when optimized
  bool checks;               // its code can check itself as it runs, for --check
  unsigned widest_atomic;    // in bits
};

struct limits {
  size_t parameter_bytes, shared_bytes, constant_bytes, stack_bytes;
};

// Lists of names are separated by spaces.
struct target {
  const char *name, *triple;
  const struct format *formats; // its own, the default first; ends with a null name
  const char *default_arch, *archs;
  const char *clang_flags;
  LLVMCallConv kernel_convention, function_convention;
  // If set, a kernel takes global pointers, and all but scalars by a pointer with this attribute.
  struct {
    const char *attribute;
    unsigned space;
  } kernel_memory;
  struct {
    unsigned generic, global, shared, constant, stack;
    unsigned other; // one more that its own builtins use, or 0
  } spaces;
  struct capabilities can;
  struct limits limits;
  const char *intrinsic_prefixes; // of its own intrinsics, such as "nvvm"
  const char *native_math;        // the math intrinsics that it gets right, such as "sqrt"
  const char *driver_symbols;     // what the loader supplies
  const char *lacking;            // the C library's functions that it cannot have, or null
  const char *stack_test;         // a function that tells whether a pointer is to the stack
  const char *reserved_names;
  const char *early_passes;     // LLVM passes of its own, run before optimization
  const char *skipped_passes;   // of its back end, which cost more time than they are worth
  const unsigned *isa_versions; // ascending, ends with 0; null if there is no choice

  void (*initialize)(void);
  // These may be null.
  const char *(*clang_arch_flags)(struct build *build); // in place of -target-cpu ARCH
  // What --arch may turn on or off after a colon, as in gfx90a:xnack-.
  const char *(*arch_features)(const char *arch);
  bool (*allows_name)(struct build *build, const char *name, bool is_kernel);
  void (*describe_entry)(struct build *build, LLVMValueRef function, const struct entry *entry);
  void (*prepare)(struct build *build); // just before optimization
  void (*finish)(struct build *build);  // just before validation
  void (*lower)(struct build *build);   // just before `emit`, so IR output is not lowered
  // Writes settings->emit, one of its own formats or "asm", to the outcome.
  void (*emit)(struct build *build);
  // Writes the code of several parts to the outcome as one module. If null, it is built whole.
  void (*join)(struct build *build, const struct text *parts, size_t count);
};

// Ends with null. The first is the default.
extern const struct target *const targets[];

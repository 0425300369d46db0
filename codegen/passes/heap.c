// A device's heap cannot tell a block's size, which realloc needs, nor align one.
// Needs: only what kernels reach.
// Ensures: if the module calls for either, all of its heap functions are the library's sized ones.
#include "codegen/passes/passes.h"

static LLVMValueRef declared(struct build *build, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(build->module, name);
  return function && LLVMIsDeclaration(function) ? function : NULL;
}

static bool is_own(struct build *build, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(build->module, name);
  return function && !LLVMIsDeclaration(function) && !ir_is_local(function);
}

void choose_heap(struct build *build) {
  static const char *const names[] = {"realloc", "aligned_alloc", "posix_memalign", "malloc",
                                      "calloc",  "free",          "strdup",         "strndup"};
  enum { NEEDING_SIZES = 3 };
  bool needs_sizes = false;
  for (size_t i = 0; i < NEEDING_SIZES; i++)
    needs_sizes |= declared(build, names[i]) != NULL;
  // The library's realloc cannot serve a program's own heap.
  if (!needs_sizes || is_own(build, "malloc") || is_own(build, "free"))
    return;
  for (size_t i = 0; i < COUNT(names); i++)
    if (declared(build, names[i]))
      ir_set_name(declared(build, names[i]),
                  arena_format(build->arena, "__devk_sized_%s", names[i]));
}

// What Clang and LLVM can do only from C++, as C functions. The callers make every decision.
#pragma once

#include <devk/devk.h>
#include <llvm-c/Types.h>

#ifdef __cplusplus
extern "C" {
#endif

// Names in the IR that the bridge produces.
#define BRIDGE_SHARED_SECTION "devk.shared"     // holds the variables marked devk_shared
#define BRIDGE_CONSTANT_SECTION "devk.constant" // starts the names of those for devk_constant
#define BRIDGE_THUNK_PREFIX "devk.thunk."       // followed by the kernel's symbol

struct bridge_diagnostic {
  devk_diagnostic plain;
  const char *rendered; // with the source excerpt
  const char *category; // Clang's, such as "Inline Assembly Issue"
  const char *function; // the symbol whose body is being parsed, or null
};

struct bridge_place {
  const char *file;
  unsigned line, column;
};

struct bridge_type {
  const char *scalar; // the type of a lane, or of a lane of what a pointer points to
  unsigned lanes;
  const char *space; // of a pointer: "local", "private" or "generic"; else null
};

// One overload of a builtin of OpenCL C.
struct bridge_builtin {
  const char *name, *symbol;
  struct bridge_type result;
  const struct bridge_type *params;
  size_t param_count;
  const char *format; // of printf, if it is a constant
};

// Global and constant pointers become generic ones, as all of C's are.
struct bridge_opencl {
  unsigned generic_space, local_space;
  void (*called)(void *user, const struct bridge_builtin *builtin); // may be null
};

struct bridge_definition {
  const char *name, *symbol;
  const char *spelling; // of its kernel attribute, or null
  struct bridge_place place;
  unsigned block[3]; // from reqd_work_group_size, or zeros
};

enum bridge_action { BRIDGE_GENERATE, BRIDGE_CHECK, BRIDGE_PREPROCESS };

// Strings passed to the callbacks live only during the call.
struct bridge_clang {
  enum bridge_action action;
  const char *const *arguments; // for clang -cc1
  size_t argument_count;
  const devk_source *files; // these replace what is on disk
  size_t file_count;
  LLVMContextRef context;
  // A kernel that takes or returns more than plain scalars gets a thunk, which takes the rest by
  // `byval` pointer, so that its signature does not depend on how the C ABI splits them. Set this
  // if the ABI already passes structs that way.
  bool records_in_memory;
  const struct bridge_opencl *opencl; // null for C
  void *user;
  const char *(*spelling)(const char *name, size_t length);
  // Returning true for an error in a function's body drops that body and lets the compile go on.
  bool (*diagnosed)(void *user, const struct bridge_diagnostic *diagnostic);
  void (*misplaced)(void *user, const char *spelling, struct bridge_place place);
  // Called before any path is opened or examined, whether or not it exists.
  void (*looking)(void *user, const char *path);
  // The rest may be null.
  void (*defined)(void *user, const struct bridge_definition *definition);
  void (*read)(void *user, const char *path);
  void (*expanded)(void *user, const char *builtin_macro);
  // Called now and then, with the tokens and expansions that the macro at `place` has cost so far.
  void (*progressed)(void *user, size_t macro_steps, struct bridge_place place);
  // Returns what to use in place of an included file; its text is null to leave the file as it is.
  devk_source (*edit)(void *user, devk_source file);
  void (*preprocessed)(void *user, const char *text, size_t size);
};

// Returns a module only for BRIDGE_GENERATE, and only if there was no error.
LLVMModuleRef bridge_run_clang(const struct bridge_clang *request);

struct bridge_assembly {
  devk_source source; // a NUL byte follows the text
  LLVMContextRef context;
  const char *default_layout;
  void *user;
  void (*failed)(void *user, const char *message, struct bridge_place place);
  // Called for each function with a body, then for each of its instructions.
  void (*located)(void *user, LLVMValueRef value, struct bridge_place place);
};

LLVMModuleRef bridge_parse_assembly(const struct bridge_assembly *request);

struct bridge_linked {
  char *errors; // null on success; the caller frees it
  bool can_run_again;
};

// The arguments are those of ld.lld, its name first.
struct bridge_linked bridge_run_lld(const char *const *arguments, size_t count);

// Moves the body, name, place in the module, metadata and the attributes of the function itself.
// Uses of `from` and of its parameters stay.
void bridge_move_function(LLVMValueRef to, LLVMValueRef from);
// The instruction and all after it move to a new block, which is returned. The old block is left
// without a terminator.
LLVMBasicBlockRef bridge_split_block(LLVMValueRef instruction);
LLVMValueRef bridge_clone_function(LLVMValueRef function);
// If the address of the block is taken, makes it this number and returns true.
bool bridge_replace_block_address(LLVMBasicBlockRef block, uint64_t number);
// Finishes reading a module that was opened lazily.
void bridge_read_bodies(LLVMModuleRef module);
// Makes every initializer refer to each of `to` in place of the global in `from`.
void bridge_remap_initializers(LLVMModuleRef module, LLVMValueRef *from, LLVMValueRef *to,
                               size_t count);
void bridge_delete_body(LLVMValueRef function);
// Of any kind. Whatever still uses it is given poison.
void bridge_delete_global(LLVMValueRef global);
// Whether anything but dead constants uses the global; those are removed.
bool bridge_has_live_uses(LLVMValueRef global);
// Turns the constant expressions through which code uses the global into instructions.
void bridge_expand_constant_users(LLVMValueRef global);
// What an atomicrmw instruction stores when it finds `old` in memory.
LLVMValueRef bridge_build_atomic_update(LLVMBuilderRef builder, LLVMValueRef atomic,
                                        LLVMValueRef old);
// Looks through casts between pointers and through constant offsets, which it sums.
LLVMValueRef bridge_strip_offset(LLVMModuleRef module, LLVMValueRef pointer, long long *offset);
// The name of the function that a debug scope lies in. It is not NUL-terminated.
const char *bridge_scope_function(LLVMMetadataRef scope, size_t *length);
// Replaces an integer division or remainder by a loop.
void bridge_expand_division(LLVMValueRef instruction);
// `join` is the block's immediate post-dominator, or null.
void bridge_each_post_dominator(LLVMValueRef function,
                                void (*visit)(void *user, LLVMBasicBlockRef block,
                                              LLVMBasicBlockRef join),
                                void *user);
// Sends each value that no longer dominates all its uses through a stack slot.
void bridge_repair_dominance(LLVMValueRef function);
// Leaves optional passes out of all that runs in the context from now on, on this thread. `names`
// are separated by spaces.
void bridge_skip_passes(LLVMContextRef context, const char *names);
// Has `handler` called when an allocation of LLVM's or of C++'s fails. It must not return.
void bridge_on_no_memory(void (*handler)(void *, const char *, bool));
// What a call of a constrained floating-point intrinsic computes in the default environment.
LLVMValueRef bridge_build_unconstrained(LLVMBuilderRef builder, LLVMValueRef call);
// Replaces the call by one without the operand bundles that LLVM gives no meaning.
void bridge_drop_unknown_bundles(LLVMValueRef call);
// Each change is from one address space to another. Symbols stay where they are; an alloca does
// not.
void bridge_renumber_spaces(LLVMModuleRef module, const unsigned (*changes)[2], size_t count);
// Replaces invalid UTF-8. The caller frees the result.
char *bridge_valid_utf8(const char *text);

#ifdef __cplusplus
}
#endif

// Small tools for reading and rewriting IR that the passes share.
#pragma once

#include "codegen/build.h"

// A function whose body the front end left out is declared under this prefix.
#define DROPPED_PREFIX "devk.dropped."

typedef LIST(LLVMValueRef) value_list;
typedef LIST(LLVMBasicBlockRef) block_list;

// Each loop has already found the next item, so its body may delete the current one.
#define EACH_OF(item, first, next)                                                                 \
  for (__typeof__(first) item = (first), item##_next = (item) ? next(item) : NULL; item;           \
       (item) = item##_next, item##_next = (item) ? next(item) : NULL)
#define EACH_FUNCTION(item, module) EACH_OF(item, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define EACH_VARIABLE(item, module) EACH_OF(item, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define EACH_ALIAS(item, module)                                                                   \
  EACH_OF(item, LLVMGetFirstGlobalAlias(module), LLVMGetNextGlobalAlias)
#define EACH_BLOCK(item, function)                                                                 \
  EACH_OF(item, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define EACH_INSTRUCTION(item, function)                                                           \
  EACH_OF(item, ir_first_instruction(function), ir_next_instruction)

LLVMValueRef ir_first_instruction(LLVMValueRef function);
LLVMValueRef ir_next_instruction(LLVMValueRef instruction);
LLVMValueRef ir_function_of(LLVMValueRef instruction);

const char *ir_name(LLVMValueRef value);
void ir_set_name(LLVMValueRef value, const char *name);
// The function or variable with this name, or null.
LLVMValueRef ir_named(LLVMModuleRef module, const char *name);
bool ir_is_local(LLVMValueRef global);
bool ir_is_intrinsic(LLVMValueRef value);
// Whether this is a direct call of a function whose name starts with `prefix`.
bool ir_calls(LLVMValueRef instruction, const char *prefix);
// The direct calls of the function with this name.
value_list ir_calls_of(struct build *build, const char *name);
bool ir_is_dynamic_alloca(LLVMValueRef instruction);
unsigned ir_space(LLVMValueRef pointer);
// The alloca, global, argument or other value that the pointer is derived from.
LLVMValueRef ir_base_object(LLVMValueRef pointer);
// The address that a load, store or atomic instruction accesses; null for any other.
LLVMValueRef ir_accessed_pointer(LLVMValueRef instruction);
LLVMTypeRef ir_accessed_type(LLVMValueRef access);
bool ir_is_atomic_access(LLVMValueRef instruction);

// Types.
size_t ir_size(const struct build *build, LLVMTypeRef type);
const char *ir_type_name(const struct build *build, LLVMTypeRef type);
// The element type of a vector; any other type as it is.
LLVMTypeRef ir_lane_type(LLVMTypeRef type);
bool ir_is_odd_integer(LLVMTypeRef type);
// A struct with no members or an array with no elements.
bool ir_is_empty(LLVMTypeRef type);
// Whether `test` holds for the type or for any type inside it.
bool ir_type_contains(LLVMTypeRef type, bool (*test)(LLVMTypeRef));

// Attributes. The `ir_attribute` functions take a function or a call.
unsigned ir_attribute_kind(const char *name);
LLVMAttributeRef ir_attribute(LLVMValueRef holder, unsigned index, const char *name);
void ir_add_attribute(LLVMValueRef holder, unsigned index, LLVMAttributeRef attribute);
void ir_add_flag(LLVMValueRef holder, unsigned index, const char *name);
void ir_remove_flag(LLVMValueRef function, const char *name);
void ir_copy_attributes(struct build *build, LLVMValueRef to, unsigned to_index, LLVMValueRef from,
                        unsigned from_index);
const char *ir_string_attribute(LLVMValueRef function, const char *key);
// Sets the function's own convention and that of the calls in it.
void ir_set_conventions(LLVMValueRef function, LLVMCallConv own, LLVMCallConv calls);

// Kernels. A mark survives linking, renaming and optimization.
void ir_mark_entry(struct build *build, LLVMValueRef function, size_t index);
void ir_unmark_entry(LLVMValueRef function);
// Null if the value is not a kernel.
struct entry *ir_entry(const struct build *build, LLVMValueRef value);

// A description that has only the sizes, alignments and offsets of the parameters.
devk_kernel ir_signature(const struct build *build, LLVMValueRef function);

// What a function or call passes as parameter `index`: for `byval`, the memory pointed to.
struct ir_parameter {
  LLVMTypeRef type;
  size_t size, align;
  bool in_memory;
};
struct ir_parameter ir_parameter(const struct build *build, LLVMValueRef holder, unsigned index);
size_t ir_parameter_bytes(const struct build *build, LLVMValueRef function);

// Structs, arrays and vectors have members.
bool ir_has_members(LLVMTypeRef type);
size_t ir_member_count(LLVMTypeRef type);
LLVMTypeRef ir_member_type(LLVMTypeRef type, size_t index);
size_t ir_member_offset(const struct build *build, LLVMTypeRef type, size_t index);

LLVMValueRef ir_integer(struct build *build, unsigned bits, unsigned long long value);
// 64 of the bits of an integer or float constant.
uint64_t ir_constant_limb(struct build *build, LLVMValueRef constant, size_t index);

// "llvm.sadd.sat.i32" gives "sadd.sat".
const char *ir_intrinsic_name(struct build *build, LLVMValueRef intrinsic);
value_list ir_instructions_where(struct build *build, bool (*test)(LLVMValueRef instruction));
// The blocks that can run, each after those that dominate it.
block_list ir_reverse_postorder(struct build *build, LLVMValueRef function);
// Adds to the set the functions that use the value, themselves or through calls.
void ir_find_dependents(struct build *build, LLVMValueRef value, struct map *functions);

// Building. These position build->builder, with the source line of the place.
LLVMBuilderRef ir_before(struct build *build, LLVMValueRef instruction);
LLVMBuilderRef ir_at_end(struct build *build, LLVMBasicBlockRef block);
// Before the first instruction of the function that is not a fixed-size alloca.
LLVMBuilderRef ir_at_start(struct build *build, LLVMValueRef function);
LLVMBasicBlockRef ir_block_before(struct build *build, LLVMBasicBlockRef next);
// A stack slot in the function. The builder stays where it is.
LLVMValueRef ir_stack_slot(struct build *build, LLVMValueRef function, LLVMTypeRef type,
                           size_t align);
LLVMValueRef ir_call(struct build *build, LLVMValueRef function, LLVMValueRef *arguments,
                     unsigned count);
LLVMValueRef ir_call_intrinsic(struct build *build, const char *name, LLVMTypeRef overload,
                               LLVMValueRef *arguments, unsigned count);
// `with` may be null if nothing uses the instruction.
void ir_replace(LLVMValueRef instruction, LLVMValueRef with);
// Replaces the variable by one of another type or address space, and returns that.
LLVMValueRef ir_replace_variable(struct build *build, LLVMValueRef variable, LLVMTypeRef type,
                                 unsigned space);
// The two halves of that: a new variable with the old one's name, and the handing over of its uses.
LLVMValueRef ir_successor(struct build *build, LLVMValueRef variable, LLVMTypeRef type,
                          unsigned space);
void ir_retire_variable(struct build *build, LLVMValueRef variable, LLVMValueRef successor);
// A function of another type that takes over the body, name and uses. The caller gives the old
// parameters' uses their new values, and then deletes the old function.
LLVMValueRef ir_move_function(struct build *build, LLVMValueRef function, LLVMTypeRef type);

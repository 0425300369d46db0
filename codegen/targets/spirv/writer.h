// Writes a legalized module as SPIR-V for OpenCL. Two choices keep this small and total:
// - every pointer is to bytes, and is cast to the type of each access;
// - every value is a list of scalar parts: a struct's members, a vector's lanes, a wide integer's
//   64-bit limbs. An integer of odd width lies zero-extended in the next wider type.
#pragma once

#include "codegen/refuse.h"

#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.h>

// LLVM's address spaces for this target.
enum space { PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC };

// The variadic function that stands for OpenCL's printf.
#define NATIVE_PRINTF "devk.printf"
// Takes a generic pointer.
#define STACK_TEST "devk.is_on_stack"

typedef uint32_t word;
typedef LIST(word) word_list;
typedef word spirv_id;

struct scalar {
  enum : uint8_t { INTEGER, REAL, POINTER } kind; // half and bfloat count as integers
  uint8_t bits, space;
};

struct part {
  spirv_id id;
  struct scalar type;
};
typedef LIST(struct part) part_list;

// The first six are in the order of a module; the rest collect one function.
enum section { MODES, STRINGS, NAMES, DECORATIONS, DECLARATIONS, FUNCTIONS, SLOTS, PROLOGUE, BODY };

struct entry_point {
  spirv_id function;
  const char *name;
};

struct writer {
  struct build *build;
  struct refusals refusals;
  word_list sections[BODY + 1], capabilities, inputs;
  enum section code; // where operations go
  spirv_id last_id, math;
  word version;
  LIST(struct entry_point) entries;
  struct map declared; // by their words
  struct map ids;      // of functions, blocks and variables
  struct map wants_dynamic_shared;
  // Of the current function.
  LLVMValueRef current; // the instruction, or else the function or variable
  struct map values;
  spirv_id dynamic_shared;
};

#define WORDS(...) ((word_list){(word[]){__VA_ARGS__}, COUNT(((word[]){__VA_ARGS__})), 0})
#define PUT(writer, section, opcode, ...) put(writer, section, SpvOp##opcode, WORDS(__VA_ARGS__))
// An operation with a result of the type that comes first.
#define OP(writer, opcode, ...) operate(writer, SpvOp##opcode, WORDS(__VA_ARGS__))

// module.c: words, types and simple constants.
void put(struct writer *writer, enum section section, SpvOp opcode, word_list operands);
word_list with_string(struct writer *writer, word_list before, const char *string);
void append_words(struct writer *writer, word_list *to, word_list more);
spirv_id new_id(struct writer *writer);
spirv_id id_of(struct writer *writer, const void *object);
spirv_id operate(struct writer *writer, SpvOp opcode, word_list operands);
spirv_id call_math(struct writer *writer, spirv_id type, unsigned function, word_list arguments);
void require(struct writer *writer, SpvCapability capability);
// Each is declared once. A constant's operands start with its type.
spirv_id declare_type(struct writer *writer, SpvOp opcode, word_list operands);
spirv_id declare_constant(struct writer *writer, SpvOp opcode, word_list operands);
spirv_id integer_type(struct writer *writer, unsigned bits);
spirv_id array_type(struct writer *writer, spirv_id element, size_t count);
SpvStorageClass storage_of(struct writer *writer, unsigned space);
spirv_id pointer_type(struct writer *writer, unsigned space, spirv_id pointee);
spirv_id type_of(struct writer *writer, struct scalar type);
spirv_id number(struct writer *writer, unsigned bits, uint64_t value);
// Refuses the current instruction.
void cannot(struct writer *writer, const char *what);
void write_module(struct build *build, struct text *out);

// parts.c
static inline struct scalar integer(unsigned bits) { return (struct scalar){INTEGER, bits, 0}; }
static inline struct scalar pointer(unsigned space) { return (struct scalar){POINTER, 64, space}; }
bool is_native(struct scalar type);
// The parts of a type, with no ids.
part_list shape_of(struct writer *writer, LLVMTypeRef type);
part_list only(struct writer *writer, struct part part);
void append_parts(struct writer *writer, part_list *to, part_list more);
// The same bits in another type. An integer is zero-extended or truncated.
struct part convert(struct writer *writer, struct part part, struct scalar type);
// The same bits cut into the parts of `shape`; those that are missing are zero.
part_list repack(struct writer *writer, part_list from, part_list shape);
// The opcode is that of an instruction or a constant expression.
LLVMOpcode opcode_of(LLVMValueRef value);
part_list parts_of(struct writer *writer, LLVMValueRef value);
part_list operand(struct writer *writer, LLVMValueRef user, unsigned index);
struct part scalar_operand(struct writer *writer, LLVMValueRef user, unsigned index);

// operations.c: anything but a phi or a terminator.
part_list translate(struct writer *writer, LLVMValueRef value);

// limbs.c: integers of any width, as 64-bit limbs.
part_list extend(struct writer *writer, part_list value, unsigned bits, bool is_signed);
part_list limb_arithmetic(struct writer *writer, LLVMOpcode opcode, part_list a, part_list b);
struct part limb_comparison(struct writer *writer, LLVMIntPredicate predicate, part_list a,
                            part_list b);
SpvOp comparison_opcode(LLVMIntPredicate predicate);
SpvOp arithmetic_opcode(LLVMOpcode opcode);

// memory.c
// That of OpenCL C's largest type. PoCL ignores any more for a variable that can change.
enum { SURE_ALIGNMENT = 128 };
struct part round_up(struct writer *writer, struct part address, size_t align);
struct part stack_slot(struct writer *writer, size_t size, size_t align);
struct part cast_space(struct writer *writer, struct part address, unsigned space);
struct part element_address(struct writer *writer, LLVMValueRef gep);
part_list access_memory(struct writer *writer, LLVMValueRef access);
void write_fence(struct writer *writer, LLVMValueRef fence);
void write_barrier(struct writer *writer, SpvScope scope);

// variables.c: the first works on IR, for variables whose place is known only at run time.
void defer_aligned_initializers(struct build *build);
struct part variable_address(struct writer *writer, LLVMValueRef variable);

// calls.c
part_list write_call(struct writer *writer, LLVMValueRef call);

// builtins.c: a variable is known by the address of its SpvBuiltIn.
spirv_id read_input(struct writer *writer, const unsigned *builtin, spirv_id type);
spirv_id write_builtin(struct writer *writer, const char *name, word_list arguments);

// function.c
spirv_id result_type(struct writer *writer, LLVMTypeRef type);
void begin_function(struct writer *writer, spirv_id id, word_list types, word control);
spirv_id add_parameter(struct writer *writer, spirv_id type);
void end_function(struct writer *writer, spirv_id first_label);
void write_function(struct writer *writer, LLVMValueRef function);

// host_access.c
void write_host_access(struct writer *writer);

// printf.c: these two work on IR, before and after optimization.
void claim_printf(struct build *build);
void lower_printf(struct build *build);

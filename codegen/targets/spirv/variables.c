// Variables. Whatever its type was, an initializer becomes runs of plain data.
// Needs: no variable's address in an initializer.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/targets/spirv/writer.h"

#include <string.h>

// An instruction holds under 2^16 words, and a struct under 2^14 members.
enum { LONGEST_RUN = 1 << 15, MOST_MEMBERS = 1 << 12 };

// If not 0, the variable has this many spare bytes, and its address is rounded up at run time.
static size_t own_alignment(struct build *build, LLVMValueRef variable) {
  bool can_change = !LLVMIsDeclaration(variable) && ir_space(variable) != CONSTANT &&
                    !LLVMIsGlobalConstant(variable);
  size_t align = can_change ? LLVMPreferredAlignmentOfGlobal(build->layout, variable) : 0;
  return align > SURE_ALIGNMENT ? align : 0;
}

void defer_aligned_initializers(struct build *build) {
  EACH_VARIABLE(variable, build->module) {
    LLVMValueRef value = LLVMGetInitializer(variable);
    if (!value || LLVMIsNull(value) || LLVMIsUndef(value) || !own_alignment(build, variable))
      continue;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMValueRef copy = LLVMAddGlobalInAddressSpace(build->module, type, "initial", GLOBAL);
    LLVMSetInitializer(copy, value);
    LLVMSetGlobalConstant(copy, true);
    LLVMSetLinkage(copy, LLVMInternalLinkage);
    LLVMSetInitializer(variable, LLVMConstNull(type));
    add_startup_function(build, "devk.initializer");
    LLVMBuildMemCpy(build->builder, variable, 1, copy, 1,
                    ir_integer(build, 64, ir_size(build, type)));
    LLVMBuildRetVoid(build->builder);
  }
}

struct image {
  struct writer *writer;
  unsigned unit; // of the runs, in bytes
  struct text run;
  size_t size; // including the run
  word_list types, members;
};

struct declared {
  spirv_id id, type;
};

static void add_member(struct image *image, struct declared member) {
  PUSH(image->writer->build->arena, &image->types, member.type);
  PUSH(image->writer->build->arena, &image->members, member.id);
}

static struct declared composite(struct writer *writer, spirv_id type, word_list members,
                                 SpvOp opcode) {
  word_list all = {0};
  PUSH(writer->build->arena, &all, type);
  append_words(writer, &all, members);
  return (struct declared){declare_constant(writer, opcode, all), type};
}

static void close_run(struct image *image) {
  struct writer *writer = image->writer;
  unsigned unit = image->run.size % image->unit ? 1 : image->unit;
  word_list elements = {0};
  for (size_t at = 0; at < image->run.size; at += unit) {
    word value = 0;
    memcpy(&value, image->run.data + at, unit);
    PUSH(writer->build->arena, &elements, number(writer, 8 * unit, value));
  }
  if (elements.count)
    add_member(image,
               composite(writer, array_type(writer, integer_type(writer, 8 * unit), elements.count),
                         elements, SpvOpConstantComposite));
  image->run.size = 0;
}

static void add_byte(struct image *image, uint8_t byte) {
  text_append(image->writer->build->arena, &image->run, &byte, 1);
  image->size++;
  if (image->run.size == LONGEST_RUN)
    close_run(image);
}

static struct declared zeros(struct writer *writer, unsigned unit, size_t size) {
  spirv_id type = array_type(writer, integer_type(writer, 8 * unit), size / unit);
  return composite(writer, type, (word_list){0}, SpvOpConstantNull);
}

static void pad_to(struct image *image, size_t offset) {
  if (offset - image->size > LONGEST_RUN) {
    close_run(image);
    add_member(image, zeros(image->writer, 1, offset - image->size));
    image->size = offset;
  }
  while (image->size < offset)
    add_byte(image, 0);
}

static void add_number(struct image *image, LLVMValueRef constant) {
  struct build *build = image->writer->build;
  for (size_t i = 0, size = LLVMStoreSizeOfType(build->layout, LLVMTypeOf(constant)); i < size; i++)
    add_byte(image, ir_constant_limb(build, constant, i / 8) >> i % 8 * 8);
}

// A pointer here is a number, such as one that stands for a function.
static void add_pointer(struct image *image, LLVMValueRef constant) {
  long long offset;
  LLVMValueRef base = bridge_strip_offset(image->writer->build->module, constant, &offset);
  if (!offset && opcode_of(base) == LLVMIntToPtr && LLVMIsAConstantInt(LLVMGetOperand(base, 0)))
    add_number(image, LLVMGetOperand(base, 0));
  else if (offset || !LLVMIsNull(base))
    cannot(image->writer, "an initializer with this address");
}

static void add_constant(struct image *image, size_t offset, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (LLVMIsNull(constant) || LLVMIsUndef(constant))
    return;
  pad_to(image, offset);
  if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
    add_pointer(image, constant);
  else if (LLVMIsAConstantExpr(constant))
    cannot(image->writer, "an initializer with this arithmetic");
  else if (!ir_has_members(type))
    add_number(image, constant);
  else
    for (unsigned i = 0; i < ir_member_count(type); i++)
      add_constant(image, offset + ir_member_offset(image->writer->build, type, i),
                   LLVMGetAggregateElement(constant, i));
}

static struct declared pack(struct writer *writer, word_list types, word_list members) {
  if (types.count == 1)
    return (struct declared){members.items[0], types.items[0]};
  if (types.count > MOST_MEMBERS) {
    size_t half = types.count / 2, rest = types.count - half;
    struct declared low =
        pack(writer, (word_list){types.items, half, 0}, (word_list){members.items, half, 0});
    struct declared high = pack(writer, (word_list){types.items + half, rest, 0},
                                (word_list){members.items + half, rest, 0});
    return pack(writer, WORDS(low.type, high.type), WORDS(low.id, high.id));
  }
  word_list definition = {0};
  PUSH(writer->build->arena, &definition, new_id(writer));
  append_words(writer, &definition, types);
  put(writer, DECLARATIONS, SpvOpTypeStruct, definition);
  PUT(writer, DECORATIONS, Decorate, definition.items[0], SpvDecorationCPacked);
  return composite(writer, definition.items[0], members, SpvOpConstantComposite);
}

// printf's strings must be arrays of bytes; all else is whole words, as on the stack.
static struct declared contents(struct writer *writer, LLVMValueRef variable) {
  struct image image = {.writer = writer, .unit = ir_space(variable) == CONSTANT ? 1 : 4};
  size_t size = ir_size(writer->build, LLVMGlobalGetValueType(variable));
  size += own_alignment(writer->build, variable);
  size = (size + !size + image.unit - 1) / image.unit * image.unit;
  add_constant(&image, 0, LLVMGetInitializer(variable));
  if (!image.size && ir_space(variable) != CONSTANT)
    return zeros(writer, image.unit, size);
  pad_to(&image, size);
  close_run(&image);
  return pack(writer, image.types, image.members);
}

static spirv_id declare_variable(struct writer *writer, LLVMValueRef variable) {
  if (map_get(&writer->ids, variable))
    return id_of(writer, variable);
  unsigned space = ir_space(variable);
  unsigned align = LLVMPreferredAlignmentOfGlobal(writer->build->layout, variable);
  struct declared value = contents(writer, variable);
  spirv_id id = id_of(writer, variable);
  word_list operands =
      WORDS(pointer_type(writer, space, value.type), id, storage_of(writer, space), value.id);
  operands.count -= space == LOCAL;
  put(writer, DECLARATIONS, SpvOpVariable, operands);
  put(writer, NAMES, SpvOpName,
      with_string(writer, WORDS(id),
                  arena_format(writer->build->arena, "devk.%s", ir_name(variable))));
  if (!own_alignment(writer->build, variable))
    PUT(writer, DECORATIONS, Decorate, id, SpvDecorationAlignment, align < 4 ? 4 : align);
  if (LLVMIsGlobalConstant(variable))
    PUT(writer, DECORATIONS, Decorate, id, SpvDecorationConstant);
  return id;
}

// The only variables left undefined are `extern __shared__` arrays.
struct part variable_address(struct writer *writer, LLVMValueRef variable) {
  struct scalar type = pointer(ir_space(variable));
  spirv_id id =
      LLVMIsDeclaration(variable) ? writer->dynamic_shared : declare_variable(writer, variable);
  struct part address = {OP(writer, Bitcast, type_of(writer, type), id), type};
  size_t align = own_alignment(writer->build, variable);
  return align ? round_up(writer, address, align) : address;
}

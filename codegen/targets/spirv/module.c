// The words of a module: its sections, types and simple constants, and their assembly.
#include "codegen/targets/spirv/writer.h"

#include <stdio.h>
#include <string.h>

enum { VERSION_1_0 = 0x10000, LONGEST_INSTRUCTION = 0xffff };

void append_words(struct writer *writer, word_list *to, word_list more) {
  EACH(item, more) {
    PUSH(writer->build->arena, to, *item);
  }
}

static void put_in(struct writer *writer, word_list *to, SpvOp opcode, word_list operands) {
  if (operands.count >= LONGEST_INSTRUCTION)
    cannot(writer, "an operation with this many operands");
  PUSH(writer->build->arena, to, (word)(operands.count + 1) << SpvWordCountShift | opcode);
  append_words(writer, to, operands);
}

void put(struct writer *writer, enum section section, SpvOp opcode, word_list operands) {
  put_in(writer, &writer->sections[section], opcode, operands);
}

word_list with_string(struct writer *writer, word_list before, const char *string) {
  size_t count = strlen(string) / sizeof(word) + 1;
  word_list all = {0}, text = {NEW(writer->build->arena, word, count), count, 0};
  memcpy(text.items, string, strlen(string));
  append_words(writer, &all, before);
  append_words(writer, &all, text);
  return all;
}

spirv_id new_id(struct writer *writer) { return ++writer->last_id; }

spirv_id id_of(struct writer *writer, const void *object) {
  if (!map_get(&writer->ids, object))
    map_put(writer->build->arena, &writer->ids, object, (void *)(uintptr_t)new_id(writer));
  return (spirv_id)(uintptr_t)map_get(&writer->ids, object);
}

// The new id goes after the first `skipped` operands.
static spirv_id define(struct writer *writer, enum section section, SpvOp opcode,
                       word_list operands, size_t skipped) {
  word_list all = {0};
  append_words(writer, &all, (word_list){operands.items, skipped, 0});
  PUSH(writer->build->arena, &all, new_id(writer));
  if (operands.count > skipped)
    append_words(writer, &all, (word_list){operands.items + skipped, operands.count - skipped, 0});
  put(writer, section, opcode, all);
  return writer->last_id;
}

spirv_id operate(struct writer *writer, SpvOp opcode, word_list operands) {
  return define(writer, writer->code, opcode, operands, 1);
}

spirv_id call_math(struct writer *writer, spirv_id type, unsigned function, word_list arguments) {
  word_list all = {0};
  writer->math = writer->math ? writer->math : new_id(writer);
  append_words(writer, &all, WORDS(type, writer->math, function));
  append_words(writer, &all, arguments);
  return operate(writer, SpvOpExtInst, all);
}

void require(struct writer *writer, SpvCapability capability) {
  EACH(known, writer->capabilities) {
    if (*known == capability)
      return;
  }
  PUSH(writer->build->arena, &writer->capabilities, capability);
}

// Spells a word in characters that are never NUL.
static char *spell(char *at, word value) {
  for (; value; value >>= 6)
    *at++ = (char)('0' + value % 64);
  *at++ = ' ';
  return at;
}

static spirv_id declare(struct writer *writer, SpvOp opcode, word_list operands, size_t skipped) {
  enum { SPELLED = 7 };
  struct arena *arena = writer->build->arena;
  char small[8 * SPELLED] = "";
  char *key = operands.count < 7 ? small : NEW(arena, char, (operands.count + 2) * SPELLED);
  char *end = spell(key, opcode);
  EACH(item, operands) {
    end = spell(end, *item);
  }
  spirv_id id = (spirv_id)(uintptr_t)map_get_name(&writer->declared, key);
  if (!id) {
    id = define(writer, DECLARATIONS, opcode, operands, skipped);
    map_put_name(arena, &writer->declared, arena_string(arena, key), (void *)(uintptr_t)id);
  }
  return id;
}

spirv_id declare_type(struct writer *writer, SpvOp opcode, word_list operands) {
  return declare(writer, opcode, operands, 0);
}

spirv_id declare_constant(struct writer *writer, SpvOp opcode, word_list operands) {
  return declare(writer, opcode, operands, 1);
}

spirv_id integer_type(struct writer *writer, unsigned bits) {
  if (bits == 1)
    return declare_type(writer, SpvOpTypeBool, (word_list){0});
  unsigned width = 8;
  while (width < bits)
    width *= 2;
  if (width != 32)
    require(writer, width == 8    ? SpvCapabilityInt8
                    : width == 16 ? SpvCapabilityInt16
                                  : SpvCapabilityInt64);
  return declare_type(writer, SpvOpTypeInt, WORDS(width, 0));
}

spirv_id array_type(struct writer *writer, spirv_id element, size_t count) {
  spirv_id length = number(writer, count > UINT32_MAX ? 64 : 32, count ? count : 1);
  return declare_type(writer, SpvOpTypeArray, WORDS(element, length));
}

SpvStorageClass storage_of(struct writer *writer, unsigned space) {
  static const SpvStorageClass classes[] = {[PRIVATE] = SpvStorageClassFunction,
                                            [GLOBAL] = SpvStorageClassCrossWorkgroup,
                                            [CONSTANT] = SpvStorageClassUniformConstant,
                                            [LOCAL] = SpvStorageClassWorkgroup,
                                            [GENERIC] = SpvStorageClassGeneric};
  if (space == GENERIC)
    require(writer, SpvCapabilityGenericPointer);
  if (space > GENERIC)
    cannot(writer, "a pointer to this address space");
  return classes[space % COUNT(classes)];
}

spirv_id pointer_type(struct writer *writer, unsigned space, spirv_id pointee) {
  return declare_type(writer, SpvOpTypePointer, WORDS(storage_of(writer, space), pointee));
}

spirv_id type_of(struct writer *writer, struct scalar type) {
  if (type.kind == POINTER)
    return pointer_type(writer, type.space, integer_type(writer, 8));
  if (type.kind == INTEGER)
    return integer_type(writer, type.bits);
  if (type.bits == 64)
    require(writer, SpvCapabilityFloat64);
  return declare_type(writer, SpvOpTypeFloat, WORDS(type.bits));
}

spirv_id number(struct writer *writer, unsigned bits, uint64_t value) {
  spirv_id type = integer_type(writer, bits);
  if (bits == 1)
    return declare_constant(writer, value ? SpvOpConstantTrue : SpvOpConstantFalse, WORDS(type));
  word_list operands = WORDS(type, (word)value, (word)(value >> 32));
  operands.count -= bits <= 32;
  return declare_constant(writer, SpvOpConstant, operands);
}

void cannot(struct writer *writer, const char *what) {
  refuse(&writer->refusals, writer->current, "the spirv target cannot express %s", what);
}

static void put_entry_points(struct writer *writer, word_list *module) {
  EACH(entry, writer->entries) {
    word_list operands =
        with_string(writer, WORDS(SpvExecutionModelKernel, entry->function), entry->name);
    append_words(writer, &operands, writer->inputs);
    put_in(writer, module, SpvOpEntryPoint, operands);
  }
}

static word_list assemble(struct writer *writer) {
  word_list module = {0};
  append_words(writer, &module, WORDS(SpvMagicNumber, writer->version, 0, writer->last_id + 1, 0));
  EACH(capability, writer->capabilities) {
    put_in(writer, &module, SpvOpCapability, WORDS(*capability));
  }
  if (writer->math)
    put_in(writer, &module, SpvOpExtInstImport,
           with_string(writer, WORDS(writer->math), "OpenCL.std"));
  put_in(writer, &module, SpvOpMemoryModel,
         WORDS(SpvAddressingModelPhysical64, SpvMemoryModelOpenCL));
  put_entry_points(writer, &module);
  for (enum section section = 0; section <= FUNCTIONS; section++)
    append_words(writer, &module, writer->sections[section]);
  return module;
}

void write_module(struct build *build, struct text *out) {
  struct writer writer = {.build = build, .refusals.build = build, .version = VERSION_1_0};
  require(&writer, SpvCapabilityAddresses);
  require(&writer, SpvCapabilityKernel);
  if (!build->entries.count)
    require(&writer, SpvCapabilityLinkage);
  EACH_VARIABLE(variable, build->module) {
    if (LLVMIsDeclaration(variable))
      ir_find_dependents(build, variable, &writer.wants_dynamic_shared);
  }
  EACH_FUNCTION(function, build->module) {
    if (!LLVMIsDeclaration(function))
      write_function(&writer, function);
  }
  write_host_access(&writer);
  word_list module = assemble(&writer);
  text_append(build->arena, out, module.items, module.count * sizeof(word));
}

// The functions that the library and the passes leave undefined, for the writer to supply.
#include "codegen/targets/spirv/writer.h"

enum { VERSION_1_3 = 0x10300 };

spirv_id read_input(struct writer *writer, const unsigned *builtin, spirv_id type) {
  if (!map_get(&writer->ids, builtin)) {
    spirv_id address = declare_type(writer, SpvOpTypePointer, WORDS(SpvStorageClassInput, type));
    spirv_id id = id_of(writer, builtin);
    PUT(writer, DECLARATIONS, Variable, address, id, SpvStorageClassInput);
    PUT(writer, DECORATIONS, Decorate, id, SpvDecorationBuiltIn, *builtin);
    PUT(writer, DECORATIONS, Decorate, id, SpvDecorationConstant);
    PUSH(writer->build->arena, &writer->inputs, id);
  }
  return OP(writer, Load, type, id_of(writer, builtin));
}

static spirv_id is_outside(struct writer *writer, spirv_id address, unsigned space) {
  spirv_id type = type_of(writer, pointer(space)), i64 = integer_type(writer, 64);
  spirv_id cast = OP(writer, GenericCastToPtrExplicit, type, address, storage_of(writer, space));
  // The bits of a null pointer need not be zero.
  spirv_id null = declare_constant(writer, SpvOpConstantNull, WORDS(type));
  spirv_id found = OP(writer, ConvertPtrToU, i64, cast),
           none = OP(writer, ConvertPtrToU, i64, null);
  return OP(writer, IEqual, integer_type(writer, 1), found, none);
}

// By elimination, since a CPU's driver may say that a pointer is in every space.
static spirv_id is_on_stack(struct writer *writer, spirv_id address) {
  spirv_id not_global = is_outside(writer, address, GLOBAL);
  return OP(writer, LogicalAnd, integer_type(writer, 1), not_global,
            is_outside(writer, address, LOCAL));
}

static spirv_id shuffle(struct writer *writer, word_list arguments) {
  writer->version = VERSION_1_3;
  require(writer, SpvCapabilityGroupNonUniformShuffle);
  return OP(writer, GroupNonUniformShuffle, integer_type(writer, 32),
            number(writer, 32, SpvScopeSubgroup), arguments.items[0], arguments.items[1]);
}

spirv_id write_builtin(struct writer *writer, const char *name, word_list arguments) {
  static const unsigned lane = SpvBuiltInSubgroupLocalInvocationId, id = SpvBuiltInSubgroupId,
                        size = SpvBuiltInSubgroupMaxSize;
  if (equals(name, NATIVE_PRINTF))
    return call_math(writer, integer_type(writer, 32), OpenCLstd_Printf, arguments);
  if (equals(name, STACK_TEST))
    return is_on_stack(writer, arguments.items[0]);
  if (equals(name, "__devk_sub_group_lane"))
    return read_input(writer, &lane, integer_type(writer, 32));
  if (equals(name, "__devk_sub_group_id"))
    return read_input(writer, &id, integer_type(writer, 32));
  if (equals(name, "__devk_sub_group_size"))
    return read_input(writer, &size, integer_type(writer, 32));
  if (equals(name, "__devk_sub_group_shuffle"))
    return shuffle(writer, arguments);
  if (equals(name, "__devk_sub_group_barrier"))
    write_barrier(writer, SpvScopeSubgroup);
  else
    cannot(writer, "a call of a function that is not defined");
  return 0;
}

// OpenCL gives the host no way to reach a module's variables, so the module brings kernels for it:
//   __devk_find_NAME(ulong *out) stores the variable's address and size;
//   __devk_copy(char *buffer, ulong address, ulong size, uint to_buffer) copies either way.
#include "codegen/targets/spirv/writer.h"

static spirv_id begin_kernel(struct writer *writer, const char *name, word_list parameters) {
  word_list types = {0};
  PUSH(writer->build->arena, &types, declare_type(writer, SpvOpTypeVoid, (word_list){0}));
  append_words(writer, &types, parameters);
  struct entry_point entry = {new_id(writer), name};
  PUSH(writer->build->arena, &writer->entries, entry);
  begin_function(writer, entry.function, types, SpvFunctionControlMaskNone);
  spirv_id first = writer->last_id + 1;
  EACH(type, parameters) {
    add_parameter(writer, *type);
  }
  return first; // the other parameters' ids follow
}

static void end_kernel(struct writer *writer) {
  put(writer, BODY, SpvOpReturn, (word_list){0});
  end_function(writer, new_id(writer));
}

static void write_finder(struct writer *writer, LLVMValueRef variable) {
  struct build *build = writer->build;
  spirv_id type = pointer_type(writer, GLOBAL, integer_type(writer, 64));
  spirv_id out = begin_kernel(
      writer, arena_format(build->arena, "__devk_find_%s", ir_name(variable)), WORDS(type));
  spirv_id address = convert(writer, variable_address(writer, variable), integer(64)).id;
  spirv_id second = OP(writer, PtrAccessChain, type, out, number(writer, 64, 1));
  PUT(writer, BODY, Store, out, address);
  PUT(writer, BODY, Store, second,
      number(writer, 64, ir_size(build, LLVMGlobalGetValueType(variable))));
  end_kernel(writer);
}

static void write_copier(struct writer *writer) {
  spirv_id bytes = type_of(writer, pointer(GLOBAL)), i64 = integer_type(writer, 64);
  spirv_id buffer =
      begin_kernel(writer, "__devk_copy", WORDS(bytes, i64, i64, integer_type(writer, 32)));
  spirv_id place = OP(writer, ConvertUToPtr, bytes, buffer + 1), size = buffer + 2;
  spirv_id reads =
      OP(writer, INotEqual, integer_type(writer, 1), buffer + 3, number(writer, 32, 0));
  spirv_id to = OP(writer, Select, bytes, reads, buffer, place);
  spirv_id from = OP(writer, Select, bytes, reads, place, buffer);
  PUT(writer, BODY, CopyMemorySized, to, from, size);
  end_kernel(writer);
}

void write_host_access(struct writer *writer) {
  size_t before = writer->entries.count;
  EACH_VARIABLE(variable, writer->build->module) {
    writer->current = variable;
    if (!ir_is_local(variable) && ir_space(variable) == GLOBAL)
      write_finder(writer, variable);
  }
  if (writer->entries.count > before)
    write_copier(writer);
}

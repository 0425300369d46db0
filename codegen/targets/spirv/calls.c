// Calls of the module's functions, and the intrinsics that SPIR-V or OpenCL.std has.
#include "codegen/targets/spirv/writer.h"

#include <string.h>

struct named {
  const char *name;
  unsigned code;
};

static const struct named math[] = {
    {"ceil", OpenCLstd_Ceil},   {"copysign", OpenCLstd_Copysign}, {"ctlz", OpenCLstd_Clz},
    {"cttz", OpenCLstd_Ctz},    {"fabs", OpenCLstd_Fabs},         {"floor", OpenCLstd_Floor},
    {"fma", OpenCLstd_Fma},     {"fmuladd", OpenCLstd_Fma},       {"maxnum", OpenCLstd_Fmax},
    {"minnum", OpenCLstd_Fmin}, {"nearbyint", OpenCLstd_Rint},    {"rint", OpenCLstd_Rint},
    {"round", OpenCLstd_Round}, {"roundeven", OpenCLstd_Rint},    {"sqrt", OpenCLstd_Sqrt},
    {"trunc", OpenCLstd_Trunc}, {"ctpop", OpenCLstd_Popcount},    {0},
};

static const struct named positions[] = {
    {"spv.thread.id.in.group", SpvBuiltInLocalInvocationId},
    {"spv.group.id", SpvBuiltInWorkgroupId},
    {"spv.workgroup.size", SpvBuiltInWorkgroupSize},
    {"spv.num.workgroups", SpvBuiltInNumWorkgroups},
    {0},
};

// With no dynamic stack, saving and restoring it does nothing either.
static const char without_effect[] =
    "assume donothing experimental.noalias.scope.decl fake.use invariant.end invariant.start "
    "lifetime.end lifetime.start sideeffect stackrestore stacksave";

static const struct named *find(const struct named *table, const char *name) {
  while (table->name && !equals(table->name, name))
    table++;
  return table->name ? table : NULL;
}

static word_list arguments_of(struct writer *writer, LLVMValueRef call) {
  word_list ids = {0};
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    part_list argument = operand(writer, call, i);
    EACH(part, argument) {
      PUSH(writer->build->arena, &ids, part->id);
    }
  }
  return ids;
}

static spirv_id read_position(struct writer *writer, const struct named *position, spirv_id axis) {
  spirv_id i64 = integer_type(writer, 64);
  spirv_id triple = declare_type(writer, SpvOpTypeVector, WORDS(i64, 3));
  return OP(writer, VectorExtractDynamic, i64, read_input(writer, &position->code, triple), axis);
}

static void copy_memory(struct writer *writer, LLVMValueRef call) {
  if (LLVMIsNull(LLVMGetOperand(call, 2)))
    return;
  spirv_id to = scalar_operand(writer, call, 0).id, from = scalar_operand(writer, call, 1).id;
  PUT(writer, BODY, CopyMemorySized, to, from, scalar_operand(writer, call, 2).id,
      LLVMIsNull(LLVMGetOperand(call, 3)) ? 0 : SpvMemoryAccessVolatileMask);
}

static part_list call_intrinsic(struct writer *writer, LLVMValueRef call, part_list shape) {
  const char *name = ir_intrinsic_name(writer->build, LLVMGetCalledValue(call));
  if (has_word(without_effect, name))
    return shape.count ? parts_of(writer, LLVMConstNull(LLVMTypeOf(call))) : shape;
  if (find(math, name) && shape.count == 1) {
    word_list arguments = arguments_of(writer, call);
    arguments.count = starts_with(name, "ct") ? 1 : arguments.count;
    shape.items[0].id =
        call_math(writer, type_of(writer, shape.items[0].type), find(math, name)->code, arguments);
  } else if (find(positions, name)) {
    spirv_id id = read_position(writer, find(positions, name), scalar_operand(writer, call, 0).id);
    shape.items[0] = convert(writer, (struct part){id, integer(64)}, shape.items[0].type);
  } else if (equals(name, "spv.group.memory.barrier.with.group.sync")) {
    write_barrier(writer, SpvScopeWorkgroup);
  } else if (has_word("memcpy memcpy.inline", name)) {
    copy_memory(writer, call);
  } else {
    cannot(writer, arena_format(writer->build->arena, "the operation 'llvm.%s'", name));
  }
  return shape;
}

// Several parts come back in a struct.
static part_list call_function(struct writer *writer, LLVMValueRef call, part_list shape) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  word_list operands = {0};
  append_words(writer, &operands,
               WORDS(result_type(writer, LLVMTypeOf(call)), id_of(writer, callee)));
  append_words(writer, &operands, arguments_of(writer, call));
  if (map_get(&writer->wants_dynamic_shared, callee))
    PUSH(writer->build->arena, &operands, writer->dynamic_shared);
  spirv_id whole = operate(writer, SpvOpFunctionCall, operands);
  for (word i = 0; i < shape.count; i++)
    shape.items[i].id = shape.count == 1 ? whole
                                         : OP(writer, CompositeExtract,
                                              type_of(writer, shape.items[i].type), whole, i);
  return shape;
}

part_list write_call(struct writer *writer, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  part_list shape = shape_of(writer, LLVMTypeOf(call));
  if (ir_is_intrinsic(callee))
    return call_intrinsic(writer, call, shape);
  if (!LLVMIsDeclaration(callee))
    return call_function(writer, call, shape);
  spirv_id id = write_builtin(writer, ir_name(callee), arguments_of(writer, call));
  if (shape.count)
    shape.items[0].id = id;
  return shape;
}

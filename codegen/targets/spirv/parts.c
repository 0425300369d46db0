// Values as lists of scalar parts: how a type splits, how bits move between parts, and constants.
#include "codegen/targets/spirv/writer.h"

#include <stddef.h>
#include <string.h>

bool is_native(struct scalar type) { return type.bits >= 8 && !(type.bits & (type.bits - 1)); }

part_list only(struct writer *writer, struct part part) {
  part_list list = {NEW(writer->build->arena, struct part, 1), 1, 1};
  list.items[0] = part;
  return list;
}

void append_parts(struct writer *writer, part_list *to, part_list more) {
  EACH(part, more) {
    PUSH(writer->build->arena, to, *part);
  }
}

static struct scalar scalar_of(struct writer *writer, LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMPointerTypeKind:
    return pointer(LLVMGetPointerAddressSpace(type));
  case LLVMFloatTypeKind:
    return (struct scalar){REAL, 32, 0};
  case LLVMDoubleTypeKind:
    return (struct scalar){REAL, 64, 0};
  case LLVMHalfTypeKind:
  case LLVMBFloatTypeKind:
    return integer(16);
  default:
    cannot(writer,
           arena_format(writer->build->arena, "the type %s", ir_type_name(writer->build, type)));
    return integer(8);
  }
}

part_list shape_of(struct writer *writer, LLVMTypeRef type) {
  part_list shape = {0};
  if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind) {
    for (int left = (int)LLVMGetIntTypeWidth(type); left > 0; left -= 64)
      PUSH(writer->build->arena, &shape, (struct part){0, integer(left < 64 ? left : 64)});
  } else if (ir_has_members(type)) {
    for (size_t i = 0; i < ir_member_count(type); i++)
      append_parts(writer, &shape, shape_of(writer, ir_member_type(type, i)));
  } else if (LLVMGetTypeKind(type) != LLVMVoidTypeKind) {
    shape = only(writer, (struct part){0, scalar_of(writer, type)});
  }
  return shape;
}

static spirv_id resize(struct writer *writer, spirv_id id, unsigned from, unsigned to) {
  spirv_id type = integer_type(writer, to), own = integer_type(writer, from);
  if (from == to)
    return id;
  if (from == 1)
    return OP(writer, Select, type, id, number(writer, to, 1), number(writer, to, 0));
  if (to < from && !is_native(integer(to)))
    id = OP(writer, BitwiseAnd, own, id, number(writer, from, (1ULL << to) - 1));
  if (to == 1)
    return OP(writer, INotEqual, type, id, number(writer, from, 0));
  return type == own ? id : OP(writer, UConvert, type, id);
}

struct part convert(struct writer *writer, struct part part, struct scalar type) {
  if (!memcmp(&part.type, &type, sizeof type))
    return part;
  spirv_id id = part.id;
  if (part.type.kind != INTEGER)
    id = operate(writer, part.type.kind == REAL ? SpvOpBitcast : SpvOpConvertPtrToU,
                 WORDS(integer_type(writer, part.type.bits), id));
  id = resize(writer, id, part.type.bits, type.bits);
  if (type.kind != INTEGER)
    id = operate(writer, type.kind == REAL ? SpvOpBitcast : SpvOpConvertUToPtr,
                 WORDS(type_of(writer, type), id));
  return (struct part){id, type};
}

// Makes one part from the bits of `from` that start at `start`.
static struct part gather(struct writer *writer, part_list from, long start, struct scalar type) {
  spirv_id wide = 0;
  long at = -start;
  for (size_t i = 0; i < from.count && at < type.bits; at += from.items[i++].type.bits) {
    struct part part = from.items[i];
    if (!at && (part.type.bits >= type.bits || i + 1 == from.count))
      return convert(writer, part, type);
    if (at + part.type.bits <= 0)
      continue;
    spirv_id i64 = integer_type(writer, 64), piece = convert(writer, part, integer(64)).id;
    if (at)
      piece = operate(writer, at < 0 ? SpvOpShiftRightLogical : SpvOpShiftLeftLogical,
                      WORDS(i64, piece, number(writer, 64, at < 0 ? -at : at)));
    wide = wide ? OP(writer, BitwiseOr, i64, wide, piece) : piece;
  }
  return convert(writer, (struct part){wide ? wide : number(writer, 64, 0), integer(64)}, type);
}

part_list repack(struct writer *writer, part_list from, part_list shape) {
  part_list result = {0};
  long start = 0;
  EACH(part, shape) {
    PUSH(writer->build->arena, &result, gather(writer, from, start, part->type));
    start += part->type.bits;
  }
  return result;
}

LLVMOpcode opcode_of(LLVMValueRef value) {
  return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

static part_list numeric_constant(struct writer *writer, LLVMValueRef constant) {
  part_list parts = shape_of(writer, LLVMTypeOf(constant));
  for (size_t i = 0; i < parts.count; i++) {
    struct part *part = &parts.items[i];
    uint64_t bits = ir_constant_limb(writer->build, constant, i);
    word_list words = WORDS(type_of(writer, part->type), (word)bits, (word)(bits >> 32));
    words.count -= part->type.bits <= 32;
    part->id = part->type.kind == REAL ? declare_constant(writer, SpvOpConstant, words)
                                       : number(writer, part->type.bits, bits);
  }
  return parts;
}

// Zero is as good as any other value for one that is undefined.
static part_list constant_parts(struct writer *writer, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  part_list parts = {0};
  if (LLVMIsAConstantExpr(constant))
    return translate(writer, constant);
  if (LLVMIsAGlobalVariable(constant))
    return only(writer, variable_address(writer, constant));
  if (ir_has_members(type)) {
    for (unsigned i = 0; i < ir_member_count(type); i++)
      append_parts(writer, &parts, parts_of(writer, LLVMGetAggregateElement(constant, i)));
    return parts;
  }
  if (LLVMGetTypeKind(type) != LLVMPointerTypeKind)
    return numeric_constant(writer, LLVMIsUndef(constant) ? LLVMConstNull(type) : constant);
  if (!LLVMIsNull(constant) && !LLVMIsUndef(constant))
    cannot(writer, "the address of code");
  struct scalar null = scalar_of(writer, type);
  return only(writer,
              (struct part){
                  declare_constant(writer, SpvOpConstantNull, WORDS(type_of(writer, null))), null});
}

// A constant that takes operations is computed at the start of the function.
part_list parts_of(struct writer *writer, LLVMValueRef value) {
  part_list *parts = map_get(&writer->values, value);
  if (parts)
    return *parts;
  enum section code = writer->code;
  writer->code = PROLOGUE;
  parts = NEW(writer->build->arena, part_list, 1);
  *parts = constant_parts(writer, value);
  writer->code = code;
  map_put(writer->build->arena, &writer->values, value, parts);
  return *parts;
}

part_list operand(struct writer *writer, LLVMValueRef user, unsigned index) {
  return parts_of(writer, LLVMGetOperand(user, index));
}

struct part scalar_operand(struct writer *writer, LLVMValueRef user, unsigned index) {
  part_list value = operand(writer, user, index);
  if (!value.count)
    unreachable();
  return value.items[0];
}

// Addresses, loads, stores, atomics and fences. Atomics are those that SPIR-V has, on 32 or 64
// bits.
#include "codegen/targets/spirv/writer.h"

#include <string.h>

enum {
  ALL_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask
};

struct part round_up(struct writer *writer, struct part address, size_t align) {
  spirv_id i64 = integer_type(writer, 64);
  spirv_id negated = OP(writer, SNegate, i64, convert(writer, address, integer(64)).id);
  spirv_id gap = OP(writer, BitwiseAnd, i64, negated, number(writer, 64, align - 1));
  address.id = OP(writer, PtrAccessChain, type_of(writer, address.type), address.id, gap);
  return address;
}

// A narrow atomic works on the word around it, so every object is made of whole words.
struct part stack_slot(struct writer *writer, size_t size, size_t align) {
  if (align > SURE_ALIGNMENT)
    return round_up(writer, stack_slot(writer, size + align, 4), align);
  spirv_id type = array_type(writer, integer_type(writer, 32), (size + 3) / 4);
  enum section code = writer->code;
  writer->code = SLOTS;
  spirv_id slot =
      OP(writer, Variable, pointer_type(writer, PRIVATE, type), SpvStorageClassFunction);
  writer->code = code;
  PUT(writer, DECORATIONS, Decorate, slot, SpvDecorationAlignment, align < 4 ? 4 : align);
  return (struct part){OP(writer, Bitcast, type_of(writer, pointer(PRIVATE)), slot),
                       pointer(PRIVATE)};
}

struct part cast_space(struct writer *writer, struct part address, unsigned space) {
  if (address.type.space == space)
    return address;
  if (address.type.space == CONSTANT || space == CONSTANT)
    cannot(writer, "a cast between OpenCL's constant address space and another");
  if (address.type.space != GENERIC)
    address.id = OP(writer, PtrCastToGeneric, type_of(writer, pointer(GENERIC)), address.id);
  if (space != GENERIC)
    address.id = OP(writer, GenericCastToPtr, type_of(writer, pointer(space)), address.id);
  return (struct part){address.id, pointer(space)};
}

static struct part advance(struct writer *writer, struct part address, spirv_id bytes) {
  address.id = OP(writer, PtrAccessChain, type_of(writer, address.type), address.id, bytes);
  return address;
}

static struct part skip(struct writer *writer, struct part address, uint64_t bytes) {
  return bytes ? advance(writer, address, number(writer, 64, bytes)) : address;
}

static spirv_id typed(struct writer *writer, struct part address, spirv_id pointee) {
  if (pointee == integer_type(writer, 8))
    return address.id;
  return OP(writer, Bitcast, pointer_type(writer, address.type.space, pointee), address.id);
}

// Steps over elements of up to 8 bytes by their type, which is what drivers optimize best.
static struct part index_by(struct writer *writer, struct part address, part_list index,
                            size_t stride) {
  spirv_id count = index.items[0].type.bits == 64 ? index.items[0].id
                                                  : extend(writer, index, 0, true).items[0].id;
  if (stride == 1)
    return advance(writer, address, count);
  spirv_id element = stride == 4 || stride == 8
                         ? integer_type(writer, 8 * stride)
                         : array_type(writer, integer_type(writer, 8), stride);
  spirv_id moved = OP(writer, PtrAccessChain, pointer_type(writer, address.type.space, element),
                      typed(writer, address, element), count);
  return (struct part){OP(writer, Bitcast, type_of(writer, address.type), moved), address.type};
}

struct part element_address(struct writer *writer, LLVMValueRef gep) {
  struct part address = scalar_operand(writer, gep, 0);
  LLVMTypeRef type = LLVMArrayType2(LLVMGetGEPSourceElementType(gep), 0);
  uint64_t fixed = 0;
  for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
    LLVMValueRef index = LLVMGetOperand(gep, i);
    bool is_known = LLVMIsAConstantInt(index) && LLVMGetIntTypeWidth(LLVMTypeOf(index)) <= 64;
    size_t member = is_known ? (size_t)LLVMConstIntGetSExtValue(index) : 0;
    fixed += ir_member_offset(writer->build, type, member);
    type = ir_member_type(type, member);
    if (!is_known && ir_size(writer->build, type))
      address = index_by(writer, address, parts_of(writer, index), ir_size(writer->build, type));
  }
  return skip(writer, address, fixed);
}

// One load or store, as it moves through the parts of its value.
struct transfer {
  struct writer *writer;
  LLVMValueRef access;
  struct part address;
  struct part *next;
};

// LLVM's largest alignment, which it infers for a null pointer, reads as 0.
static size_t alignment_at(const struct transfer *transfer, size_t offset) {
  enum { LARGEST = 128 };
  size_t known = LLVMGetAlignment(transfer->access) | offset | LARGEST;
  return known & -known;
}

static void move_part(struct transfer *transfer, struct part *part, size_t offset) {
  struct writer *writer = transfer->writer;
  size_t align = alignment_at(transfer, offset);
  word flags = SpvMemoryAccessAlignedMask |
               (LLVMGetVolatile(transfer->access) ? SpvMemoryAccessVolatileMask : 0);
  spirv_id type = type_of(writer, part->type);
  spirv_id address = typed(writer, skip(writer, transfer->address, offset), type);
  if (LLVMIsALoadInst(transfer->access))
    part->id = OP(writer, Load, type, address, flags, align);
  else
    PUT(writer, BODY, Store, address, part->id, flags, align);
}

// The machine types that hold the bytes of a scalar or vector. OpenCL leaves a misaligned access
// undefined, whatever alignment it declares.
static part_list memory_shape(struct writer *writer, LLVMTypeRef type, size_t align) {
  part_list shape = shape_of(writer, type);
  if (is_native(shape.items[shape.count - 1].type) && shape.items[0].type.bits <= 8 * align)
    return shape;
  shape = (part_list){0};
  size_t left = LLVMStoreSizeOfType(writer->build->layout, type);
  for (size_t size = align < 8 ? align : 8; left; size /= 2)
    for (; left >= size; left -= size)
      PUSH(writer->build->arena, &shape, (struct part){0, integer(8 * size)});
  return shape;
}

static void move(struct transfer *transfer, LLVMTypeRef type, size_t offset) {
  struct writer *writer = transfer->writer;
  if (ir_has_members(type) && LLVMGetTypeKind(type) != LLVMVectorTypeKind) {
    for (size_t i = 0; i < ir_member_count(type); i++)
      move(transfer, ir_member_type(type, i), offset + ir_member_offset(writer->build, type, i));
    return;
  }
  part_list value = {transfer->next, shape_of(writer, type).count, 0};
  part_list stored = memory_shape(writer, type, alignment_at(transfer, offset));
  transfer->next += value.count;
  if (LLVMIsAStoreInst(transfer->access))
    stored = repack(writer, value, stored);
  EACH(part, stored) {
    move_part(transfer, part, offset);
    offset += part->type.bits / 8;
  }
  if (LLVMIsALoadInst(transfer->access))
    memcpy(value.items, repack(writer, stored, value).items, value.count * sizeof *value.items);
}

// OpenCL has a wider scope than the device only for memory that it shares finely with the host.
static spirv_id scope_of(struct writer *writer, LLVMValueRef atomic) {
  static const char block[] = "workgroup";
  bool in_block = LLVMGetAtomicSyncScopeID(atomic) ==
                  LLVMGetSyncScopeID(writer->build->context, block, strlen(block));
  return number(writer, 32, in_block ? SpvScopeWorkgroup : SpvScopeDevice);
}

static spirv_id semantics(struct writer *writer, LLVMAtomicOrdering ordering) {
  static const word masks[] = {
      [LLVMAtomicOrderingAcquire] = SpvMemorySemanticsAcquireMask,
      [LLVMAtomicOrderingRelease] = SpvMemorySemanticsReleaseMask,
      [LLVMAtomicOrderingAcquireRelease] = SpvMemorySemanticsAcquireReleaseMask,
      [LLVMAtomicOrderingSequentiallyConsistent] = SpvMemorySemanticsSequentiallyConsistentMask};
  return number(writer, 32, masks[ordering] ? masks[ordering] | ALL_MEMORY : 0);
}

static SpvOp update_opcode(LLVMValueRef atomic) {
  static const SpvOp opcodes[] = {
      [LLVMAtomicRMWBinOpXchg] = SpvOpAtomicExchange, [LLVMAtomicRMWBinOpAdd] = SpvOpAtomicIAdd,
      [LLVMAtomicRMWBinOpSub] = SpvOpAtomicISub,      [LLVMAtomicRMWBinOpAnd] = SpvOpAtomicAnd,
      [LLVMAtomicRMWBinOpOr] = SpvOpAtomicOr,         [LLVMAtomicRMWBinOpXor] = SpvOpAtomicXor,
      [LLVMAtomicRMWBinOpMax] = SpvOpAtomicSMax,      [LLVMAtomicRMWBinOpMin] = SpvOpAtomicSMin,
      [LLVMAtomicRMWBinOpUMax] = SpvOpAtomicUMax,     [LLVMAtomicRMWBinOpUMin] = SpvOpAtomicUMin};
  return opcodes[LLVMGetAtomicRMWBinOp(atomic)];
}

static spirv_id word_operand(struct writer *writer, LLVMValueRef atomic, unsigned index,
                             struct part like) {
  return repack(writer, operand(writer, atomic, index), only(writer, like)).items[0].id;
}

// Unlike C's, SPIR-V's order on success must be at least that on failure.
static LLVMAtomicOrdering success_order(LLVMValueRef exchange) {
  LLVMAtomicOrdering success = LLVMGetCmpXchgSuccessOrdering(exchange);
  LLVMAtomicOrdering failure = LLVMGetCmpXchgFailureOrdering(exchange);
  if (success == LLVMAtomicOrderingRelease && failure == LLVMAtomicOrderingAcquire)
    return LLVMAtomicOrderingAcquireRelease;
  return success > failure ? success : failure;
}

static part_list compare_exchange(struct writer *writer, LLVMValueRef atomic, spirv_id address,
                                  struct part old) {
  spirv_id expected = word_operand(writer, atomic, 1, old);
  old.id = OP(writer, AtomicCompareExchange, type_of(writer, old.type), address,
              scope_of(writer, atomic), semantics(writer, success_order(atomic)),
              semantics(writer, LLVMGetCmpXchgFailureOrdering(atomic)),
              word_operand(writer, atomic, 2, old), expected);
  part_list both = repack(writer, only(writer, old), operand(writer, atomic, 1));
  spirv_id same = OP(writer, IEqual, integer_type(writer, 1), old.id, expected);
  PUSH(writer->build->arena, &both, (struct part){same, integer(1)});
  return both;
}

static part_list access_atomically(struct writer *writer, LLVMValueRef atomic, struct part place) {
  struct part old = {0, integer(8 * ir_size(writer->build, ir_accessed_type(atomic)))};
  if (old.type.bits == 64)
    require(writer, SpvCapabilityInt64Atomics);
  spirv_id type = type_of(writer, old.type), address = typed(writer, place, type);
  if (LLVMIsAAtomicCmpXchgInst(atomic))
    return compare_exchange(writer, atomic, address, old);
  spirv_id scope = scope_of(writer, atomic), order = semantics(writer, LLVMGetOrdering(atomic));
  if (LLVMIsAStoreInst(atomic))
    PUT(writer, BODY, AtomicStore, address, scope, order, word_operand(writer, atomic, 0, old));
  else if (LLVMIsALoadInst(atomic))
    old.id = OP(writer, AtomicLoad, type, address, scope, order);
  else
    old.id = operate(writer, update_opcode(atomic),
                     WORDS(type, address, scope, order, word_operand(writer, atomic, 1, old)));
  return repack(writer, only(writer, old), shape_of(writer, LLVMTypeOf(atomic)));
}

part_list access_memory(struct writer *writer, LLVMValueRef access) {
  struct part address = parts_of(writer, ir_accessed_pointer(access)).items[0];
  if (LLVMIsAtomic(access))
    return access_atomically(writer, access, address);
  part_list loaded = shape_of(writer, LLVMTypeOf(access));
  part_list value = LLVMIsALoadInst(access) ? loaded : operand(writer, access, 0);
  move(&(struct transfer){writer, access, address, value.items}, ir_accessed_type(access), 0);
  return loaded;
}

void write_fence(struct writer *writer, LLVMValueRef fence) {
  PUT(writer, BODY, MemoryBarrier, scope_of(writer, fence),
      semantics(writer, LLVMGetOrdering(fence)));
}

void write_barrier(struct writer *writer, SpvScope scope) {
  spirv_id group = number(writer, 32, scope);
  PUT(writer, BODY, ControlBarrier, group, group,
      semantics(writer, LLVMAtomicOrderingAcquireRelease));
}

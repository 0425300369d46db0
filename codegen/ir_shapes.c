// Reading IR further: the members of types, the bits of constants, and orders of blocks and calls.
#include "codegen/ir.h"

bool ir_has_members(LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind;
}

static bool is_struct(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMStructTypeKind; }

size_t ir_member_count(LLVMTypeRef type) {
  if (is_struct(type))
    return LLVMCountStructElementTypes(type);
  return LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength2(type)
                                                    : LLVMGetVectorSize(type);
}

LLVMTypeRef ir_member_type(LLVMTypeRef type, size_t index) {
  return is_struct(type) ? LLVMStructGetTypeAtIndex(type, index) : LLVMGetElementType(type);
}

size_t ir_member_offset(const struct build *build, LLVMTypeRef type, size_t index) {
  return is_struct(type) ? LLVMOffsetOfElement(build->layout, type, index)
                         : index * ir_size(build, LLVMGetElementType(type));
}

// With constant operands the builder folds and inserts nothing.
uint64_t ir_constant_limb(struct build *build, LLVMValueRef constant, size_t index) {
  unsigned bits = LLVMSizeOfTypeInBits(build->layout, LLVMTypeOf(constant));
  constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(build->context, bits));
  if (bits > 64) {
    constant = LLVMBuildLShr(build->builder, constant, ir_integer(build, bits, 64 * index), "");
    constant = LLVMConstTrunc(constant, LLVMInt64TypeInContext(build->context));
  }
  return LLVMConstIntGetZExtValue(constant);
}

const char *ir_intrinsic_name(struct build *build, LLVMValueRef intrinsic) {
  size_t length, prefix = sizeof "llvm." - 1;
  const char *name = LLVMIntrinsicGetName(LLVMGetIntrinsicID(intrinsic), &length);
  return arena_copy(build->arena, name + prefix, length - prefix);
}

value_list ir_instructions_where(struct build *build, bool (*test)(LLVMValueRef instruction)) {
  value_list found = {0};
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      if (test(instruction))
        PUSH(build->arena, &found, instruction);
    }
  }
  return found;
}

block_list ir_reverse_postorder(struct build *build, LLVMValueRef function) {
  struct visit {
    LLVMBasicBlockRef block;
    unsigned left; // successors
  };
  LIST(struct visit) path = {0};
  struct map seen = {0};
  size_t total = LLVMCountBasicBlocks(function), first = total;
  LLVMBasicBlockRef *order = NEW(build->arena, LLVMBasicBlockRef, total);
  for (LLVMBasicBlockRef next = LLVMGetEntryBasicBlock(function); next || path.count;) {
    if (!path.count || (next && !map_get(&seen, next))) {
      map_put(build->arena, &seen, next, next);
      PUSH(build->arena, &path,
           (struct visit){next, LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(next))});
    }
    struct visit *top = &path.items[path.count - 1];
    next =
        top->left ? LLVMGetSuccessor(LLVMGetBasicBlockTerminator(top->block), --top->left) : NULL;
    if (!next)
      order[--first] = path.items[--path.count].block;
  }
  return (block_list){order + first, total - first, 0};
}

void ir_find_dependents(struct build *build, LLVMValueRef value, struct map *functions) {
  EACH_OF(use, LLVMGetFirstUse(value), LLVMGetNextUse) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAInstruction(user))
      user = ir_function_of(user);
    else if (LLVMIsAGlobalValue(user))
      continue;
    if (map_get(functions, user))
      continue;
    map_put(build->arena, functions, user, user);
    ir_find_dependents(build, user, functions);
  }
}

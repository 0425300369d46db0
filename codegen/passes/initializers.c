// Ensures: every initializer is made of machine integers, floats and addresses plus offsets, with
// the bytes that the old one had. A lone odd-width integer or half becomes the next machine
// integer. What no loader can compute, such as the distance between two globals or an address that
// leads back to its own variable, is stored by start-up code.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/reach.h"
#include "codegen/refuse.h"

struct pass {
  struct build *build;
  struct map rank; // a variable ranks above all that it refers to, except along a cycle
  uintptr_t last_rank;
  bool has_startup; // the builder is then at its end
};

// The new initializer of one variable, as the members of a packed struct.
struct image {
  struct pass *pass;
  LLVMValueRef variable;
  value_list members;
  size_t size;
};

// A global's address as seen from an address space, plus an offset; or, with no global, a number.
struct address {
  bool known;
  LLVMValueRef global;
  unsigned space;
  unsigned long long offset;
};

static void rank_variable(void *context, LLVMValueRef global) {
  struct pass *pass = context;
  if (!LLVMIsAGlobalVariable(global) || map_get(&pass->rank, global))
    return;
  map_put(pass->build->arena, &pass->rank, global, (void *)UINTPTR_MAX);
  if (LLVMGetInitializer(global))
    each_global_in(LLVMGetInitializer(global), rank_variable, pass);
  map_put(pass->build->arena, &pass->rank, global, (void *)++pass->last_rank);
}

static bool is_pointer(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

static struct address evaluate(struct build *build, LLVMValueRef constant);

static struct address evaluate_pointer(struct build *build, LLVMValueRef pointer) {
  long long offset;
  LLVMValueRef base = bridge_strip_offset(build->module, pointer, &offset);
  struct address address = {LLVMIsNull(base) && ir_space(base) == ir_space(pointer), NULL, 0, 0};
  if (LLVMIsAGlobalValue(base))
    address = (struct address){true, base, ir_space(pointer), 0};
  else if (LLVMIsAConstantExpr(base) && LLVMGetConstOpcode(base) == LLVMIntToPtr &&
           ir_space(base) == ir_space(pointer))
    address = evaluate(build, LLVMGetOperand(base, 0));
  address.offset += (unsigned long long)offset;
  return address;
}

static struct address evaluate(struct build *build, LLVMValueRef constant) {
  if (is_pointer(constant))
    return evaluate_pointer(build, constant);
  if (LLVMTypeOf(constant) != LLVMInt64TypeInContext(build->context))
    return (struct address){0};
  if (LLVMIsAConstantInt(constant))
    return (struct address){true, NULL, 0, LLVMConstIntGetZExtValue(constant)};
  LLVMOpcode opcode = LLVMIsAConstantExpr(constant) ? LLVMGetConstOpcode(constant) : LLVMFreeze;
  if (opcode == LLVMPtrToInt)
    return evaluate(build, LLVMGetOperand(constant, 0));
  if (opcode != LLVMAdd && opcode != LLVMSub)
    return (struct address){0};
  struct address left = evaluate(build, LLVMGetOperand(constant, 0));
  struct address right = evaluate(build, LLVMGetOperand(constant, 1));
  left.known &= right.known && !right.global;
  left.offset += opcode == LLVMAdd ? right.offset : -right.offset;
  return left;
}

static bool is_shared(const struct build *build, LLVMValueRef global) {
  return ir_space(global) == build->target->spaces.shared;
}

static bool can_load(const struct image *image, struct address address) {
  const struct pass *pass = image->pass;
  if (!address.known || !address.global)
    return address.known;
  if (!LLVMIsAGlobalVariable(address.global))
    return !address.offset;
  bool is_earlier = (uintptr_t)map_get(&pass->rank, address.global) <
                    (uintptr_t)map_get(&pass->rank, image->variable);
  return !is_shared(pass->build, address.global) && !pass->build->target->can.loses_addresses &&
         (pass->build->target->can.cyclic_initializers ||
          (is_earlier && (long long)address.offset >= 0));
}

static bool is_odd(LLVMTypeRef type) {
  unsigned lanes = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
  return ir_is_odd_integer(type) || ir_is_empty(type) || (lanes & (lanes - 1));
}

static bool has_plain_values(const struct image *image, LLVMValueRef constant) {
  if (LLVMIsAConstantExpr(constant) || LLVMIsAGlobalValue(constant))
    return is_pointer(constant) && LLVMIsAGlobalValue(ir_base_object(constant)) &&
           can_load(image, evaluate(image->pass->build, constant));
  for (int i = 0; i < LLVMGetNumOperands(constant); i++)
    if (!has_plain_values(image, LLVMGetOperand(constant, i)))
      return false;
  return true;
}

static bool is_plain(const struct image *image, LLVMValueRef constant) {
  return !ir_type_contains(LLVMTypeOf(constant), is_odd) && has_plain_values(image, constant);
}

static LLVMTypeRef integer(struct build *build, size_t bits) {
  return LLVMIntTypeInContext(build->context, (unsigned)bits);
}

static LLVMValueRef zeros(struct build *build, size_t size) {
  return LLVMConstNull(LLVMArrayType2(integer(build, 8), size));
}

static void pad_to(struct image *image, size_t offset) {
  struct build *build = image->pass->build;
  if (offset > image->size)
    PUSH(build->arena, &image->members, zeros(build, offset - image->size));
  image->size = offset;
}

static void put(struct image *image, size_t offset, LLVMValueRef member) {
  struct build *build = image->pass->build;
  pad_to(image, offset);
  PUSH(build->arena, &image->members, member);
  image->size += ir_size(build, LLVMTypeOf(member));
}

// With constant operands the builder folds and inserts nothing.
static LLVMValueRef packed_lanes(struct build *build, LLVMValueRef constant, LLVMTypeRef wide) {
  LLVMTypeRef type = LLVMTypeOf(constant), lane = ir_lane_type(type);
  if (type == lane)
    return LLVMIsAConstantInt(constant) ? LLVMBuildZExt(build->builder, constant, wide, "")
                                        : LLVMConstNull(wide);
  LLVMValueRef bits = LLVMConstNull(wide);
  for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
    LLVMValueRef one = packed_lanes(build, LLVMGetAggregateElement(constant, i), wide);
    one = LLVMBuildShl(build->builder, one,
                       LLVMConstInt(wide, i * LLVMGetIntTypeWidth(lane), false), "");
    bits = LLVMBuildOr(build->builder, bits, one, "");
  }
  return bits;
}

static LLVMValueRef integer_bytes(struct build *build, LLVMValueRef constant) {
  size_t size = ir_size(build, LLVMTypeOf(constant));
  LLVMTypeRef wide = integer(build, 8 * size);
  LLVMValueRef bits = packed_lanes(build, constant, wide);
  if (size <= 8)
    return bits;
  LLVMValueRef *bytes = NEW(build->arena, LLVMValueRef, size);
  for (size_t i = 0; i < size; i++) {
    LLVMValueRef shifted =
        LLVMBuildLShr(build->builder, bits, LLVMConstInt(wide, 8 * i, false), "");
    bytes[i] = LLVMBuildTrunc(build->builder, shifted, integer(build, 8), "");
  }
  return LLVMConstArray2(integer(build, 8), bytes, size);
}

static LLVMValueRef offset_by(struct build *build, LLVMValueRef pointer,
                              unsigned long long offset) {
  LLVMValueRef distance = LLVMConstInt(integer(build, 64), offset, false);
  return LLVMConstGEP2(integer(build, 8), pointer, &distance, 1);
}

static void note_shared(void *context, LLVMValueRef global) {
  struct image *image = context;
  if (is_shared(image->pass->build, global))
    refuse(&(struct refusals){.build = image->pass->build}, image->variable,
           "the initializer of '%s' holds an address in shared memory, which differs by kernel",
           source_name(image->pass->build, image->variable));
}

static void store_at_startup(struct image *image, size_t offset, LLVMValueRef constant) {
  struct build *build = image->pass->build;
  each_global_in(constant, note_shared, image);
  const struct capabilities *can = &build->target->can;
  if (!(can->waiting || can->loses_addresses) || !build->entries.count ||
      ir_space(image->variable) != build->target->spaces.global) {
    refuse(&(struct refusals){.build = build}, image->variable,
           "the initializer of '%s' needs an address that the loader cannot compute",
           source_name(build, image->variable));
    return;
  }
  if (!image->pass->has_startup)
    add_startup_function(build, "devk.initializers");
  image->pass->has_startup = true;
  LLVMSetGlobalConstant(image->variable, false);
  LLVMSetAlignment(
      LLVMBuildStore(build->builder, constant, offset_by(build, image->variable, offset)), 1);
}

static void put_address(struct image *image, size_t offset, LLVMValueRef constant) {
  struct build *build = image->pass->build;
  struct address address = evaluate(build, constant);
  if (!can_load(image, address) || ir_size(build, LLVMTypeOf(constant)) != 8) {
    store_at_startup(image, offset, constant);
  } else if (!address.global) {
    put(image, offset, LLVMConstInt(integer(build, 64), address.offset, false));
  } else {
    LLVMTypeRef type = LLVMPointerTypeInContext(build->context, address.space);
    put(image, offset,
        offset_by(build, LLVMConstPointerCast(address.global, type), address.offset));
  }
}

static void flatten(struct image *image, size_t offset, LLVMValueRef constant) {
  struct build *build = image->pass->build;
  LLVMTypeRef type = LLVMTypeOf(constant);
  LLVMValueRef member;
  if (LLVMIsNull(constant) || LLVMIsUndef(constant))
    return;
  if (is_plain(image, constant))
    put(image, offset, constant);
  else if (LLVMIsAConstantExpr(constant) || LLVMIsAGlobalValue(constant))
    put_address(image, offset, constant);
  else if (ir_is_odd_integer(ir_lane_type(type)))
    put(image, offset, integer_bytes(build, constant));
  else
    for (unsigned i = 0; (member = LLVMGetAggregateElement(constant, i)); i++)
      flatten(image,
              offset + (LLVMGetTypeKind(type) == LLVMStructTypeKind
                            ? LLVMOffsetOfElement(build->layout, type, i)
                            : i * ir_size(build, LLVMTypeOf(member))),
              member);
}

static bool is_half(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMHalfTypeKind || LLVMGetTypeKind(type) == LLVMBFloatTypeKind;
}

// Returns null if the initializer can stay.
static LLVMValueRef legal_initializer(struct pass *pass, LLVMValueRef variable) {
  struct build *build = pass->build;
  struct image image = {.pass = pass, .variable = variable};
  LLVMValueRef old = LLVMGetInitializer(variable);
  size_t size = ir_size(build, LLVMTypeOf(old));
  // LLVM 22 prints a lone half as if it were a float. (global_half_scalar.c)
  if (is_half(LLVMTypeOf(old)))
    return LLVMConstBitCast(old, integer(build, 16));
  if (is_plain(&image, old))
    return NULL;
  if (LLVMIsAConstantInt(old))
    return integer_bytes(build, old);
  flatten(&image, 0, old);
  pad_to(&image, size ? size : 1);
  LLVMValueRef fresh = image.members.count == 1
                           ? image.members.items[0]
                           : LLVMConstStructInContext(build->context, image.members.items,
                                                      (unsigned)image.members.count, true);
  return LLVMIsUndef(old) ? LLVMGetUndef(LLVMTypeOf(fresh)) : fresh;
}

static void legalize(struct pass *pass, LLVMValueRef variable) {
  struct build *build = pass->build;
  LLVMTypeRef type = LLVMGlobalGetValueType(variable);
  if (LLVMIsDeclaration(variable)) {
    if (is_shared(build, variable) && !ir_size(build, type) && LLVMTypeIsSized(type))
      ir_replace_variable(build, variable, LLVMArrayType2(integer(build, 8), 0),
                          ir_space(variable));
    return;
  }
  LLVMValueRef initializer = legal_initializer(pass, variable);
  if (!initializer)
    return;
  void *rank = map_get(&pass->rank, variable);
  // A holder keeps the new initializer up to date if it mentions the variable that is replaced.
  LLVMValueRef holder = LLVMAddGlobal(build->module, LLVMTypeOf(initializer), "");
  LLVMSetInitializer(holder, initializer);
  variable = ir_replace_variable(build, variable, LLVMTypeOf(initializer), ir_space(variable));
  LLVMSetInitializer(variable, LLVMGetInitializer(holder));
  LLVMDeleteGlobal(holder);
  map_put(build->arena, &pass->rank, variable, rank);
}

void legalize_initializers(struct build *build) {
  struct pass pass = {.build = build};
  value_list variables = {0};
  EACH_VARIABLE(variable, build->module) {
    rank_variable(&pass, variable);
    PUSH(build->arena, &variables, variable);
  }
  EACH(variable, variables) {
    legalize(&pass, *variable);
  }
  if (pass.has_startup)
    LLVMBuildRetVoid(build->builder);
}

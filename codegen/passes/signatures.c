// Ensures, for every function and every direct or indirect call:
// - zero-sized parameters and results are gone, and a kernel returns void;
// - an integer of odd width travels as the next wider machine integer;
// - an aggregate or vector with odd or zero-sized parts travels as an array of integers of the same
//   size and alignment, and so does all `byval` memory, whose padding back ends would not copy.
// The new form depends only on the old type, so callers and callees agree without meeting.
#include "codegen/passes/passes.h"

enum { RESULT = LLVMAttributeReturnIndex };

struct slot {
  struct ir_parameter old;
  LLVMTypeRef carrier; // null if the value vanishes
};

struct signature {
  struct slot result, *slots;
  unsigned count;
  bool changes;
};

static bool is_troublesome(LLVMTypeRef type) {
  return ir_is_odd_integer(type) || ir_is_empty(type);
}

static bool is_integer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMIntegerTypeKind; }

static LLVMTypeRef units(struct build *build, size_t size, size_t align) {
  while (size % align)
    align /= 2;
  LLVMTypeRef unit = LLVMIntTypeInContext(build->context, 8 * (align < 8 ? align : 8));
  return LLVMArrayType2(align > 8 ? LLVMVectorType(unit, align / 8) : unit, size / align);
}

static LLVMTypeRef carrier_for(struct build *build, struct ir_parameter value, bool of_kernel) {
  if (!LLVMTypeIsSized(value.type))
    return value.type;
  if (!value.size)
    return NULL;
  if (value.in_memory)
    return units(build, value.size, value.align < 128 ? value.align : 128);
  if (value.type == LLVMInt1TypeInContext(build->context) && !of_kernel)
    return value.type;
  if (is_integer(value.type) && value.size <= 8)
    return LLVMIntTypeInContext(build->context, 8 * value.size);
  return ir_type_contains(value.type, is_troublesome) ? units(build, value.size, value.align)
                                                      : value.type;
}

static struct slot result_slot(struct build *build, LLVMTypeRef type, bool of_kernel) {
  struct ir_parameter old = {.type = type, .size = ir_size(build, type), .align = 1};
  if (old.size)
    old.align = LLVMABIAlignmentOfType(build->layout, type);
  bool vanishes = of_kernel && LLVMGetTypeKind(type) != LLVMVoidTypeKind;
  return (struct slot){old, vanishes ? NULL : carrier_for(build, old, false)};
}

static bool is_unchanged(const struct slot *slot) { return slot->carrier == slot->old.type; }

// `holder` is a function or a call, and `count` includes a call's variable arguments.
static struct signature plan(struct build *build, LLVMValueRef holder, LLVMTypeRef type,
                             unsigned count) {
  bool of_kernel = ir_entry(build, holder);
  struct signature signature = {result_slot(build, LLVMGetReturnType(type), of_kernel),
                                NEW(build->arena, struct slot, count), count, false};
  signature.changes = !is_unchanged(&signature.result);
  for (unsigned i = 0; i < count; i++) {
    struct ir_parameter old = ir_parameter(build, holder, i);
    // va_arg looks for a value where the ABI puts its own type.
    const struct capabilities *can = &build->target->can;
    bool stays = i >= LLVMCountParamTypes(type) &&
                 (can->native_varargs || (can->indirect_varargs && old.in_memory));
    signature.slots[i] = (struct slot){old, stays ? old.type : carrier_for(build, old, of_kernel)};
    signature.changes |= !is_unchanged(&signature.slots[i]);
  }
  return signature;
}

static LLVMTypeRef new_type(struct build *build, const struct signature *signature,
                            LLVMTypeRef old) {
  unsigned fixed = LLVMCountParamTypes(old), count = 0;
  LLVMTypeRef *params = NEW(build->arena, LLVMTypeRef, fixed), result = signature->result.carrier;
  LLVMGetParamTypes(old, params);
  for (unsigned i = 0; i < fixed; i++) {
    const struct slot *slot = &signature->slots[i];
    if (slot->carrier)
      params[count++] = slot->old.in_memory ? params[i] : slot->carrier;
  }
  return LLVMFunctionType(result ? result : LLVMVoidTypeInContext(build->context), params, count,
                          LLVMIsFunctionVarArg(old));
}

static void carry_attributes(struct build *build, LLVMValueRef to, unsigned to_index,
                             LLVMValueRef from, unsigned from_index, const struct slot *slot) {
  if (slot->old.in_memory || is_unchanged(slot))
    ir_copy_attributes(build, to, to_index, from, from_index);
  if (LLVMIsAFunction(to))
    LLVMRemoveEnumAttributeAtIndex(to, to_index, ir_attribute_kind("returned"));
  else
    LLVMRemoveCallSiteEnumAttribute(to, to_index, ir_attribute_kind("returned"));
  if (!slot->old.in_memory)
    return;
  const char *kind = ir_attribute(from, from_index, "byval") ? "byval" : "byref";
  ir_add_attribute(to, to_index,
                   LLVMCreateTypeAttribute(build->context, ir_attribute_kind(kind), slot->carrier));
  ir_add_attribute(
      to, to_index,
      LLVMCreateEnumAttribute(build->context, ir_attribute_kind("align"), slot->old.align));
}

static void carry_all_attributes(struct build *build, LLVMValueRef to, LLVMValueRef from,
                                 const struct signature *signature) {
  if (signature->result.carrier)
    carry_attributes(build, to, RESULT, from, RESULT, &signature->result);
  for (unsigned i = 0, kept = 0; i < signature->count; i++)
    if (signature->slots[i].carrier)
      carry_attributes(build, to, ++kept, from, i + 1, &signature->slots[i]);
}

static LLVMValueRef current_function(struct build *build) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(build->builder));
}

// Converts in either direction between a value's own type and its carrier.
static LLVMValueRef convert(struct build *build, LLVMValueRef value, LLVMTypeRef type,
                            const struct slot *slot) {
  if (slot->old.in_memory || is_unchanged(slot))
    return value;
  if (is_integer(slot->carrier))
    return LLVMBuildIntCast2(build->builder, value, type, false, "");
  LLVMValueRef memory =
      ir_stack_slot(build, current_function(build), slot->carrier, slot->old.align);
  LLVMBuildStore(build->builder, value, memory);
  return LLVMBuildLoad2(build->builder, type, memory, "");
}

static LLVMValueRef stand_in(struct build *build, LLVMValueRef old, const struct slot *slot) {
  if (!slot->old.in_memory)
    return LLVMConstNull(slot->old.type);
  LLVMValueRef memory = ir_stack_slot(build, current_function(build),
                                      LLVMInt8TypeInContext(build->context), slot->old.align);
  return LLVMBuildPointerCast(build->builder, memory, LLVMTypeOf(old), "");
}

static void rewrite_call(struct build *build, LLVMValueRef call) {
  LLVMTypeRef type = LLVMGetCalledFunctionType(call);
  struct signature signature = plan(build, call, type, LLVMGetNumArgOperands(call));
  if (!signature.changes)
    return;
  LLVMBuilderRef builder = ir_before(build, call);
  LLVMValueRef *arguments = NEW(build->arena, LLVMValueRef, signature.count);
  unsigned count = 0;
  for (unsigned i = 0; i < signature.count; i++) {
    const struct slot *slot = &signature.slots[i];
    if (slot->carrier)
      arguments[count++] = convert(build, LLVMGetOperand(call, i), slot->carrier, slot);
  }
  LLVMValueRef fresh = LLVMBuildCall2(builder, new_type(build, &signature, type),
                                      LLVMGetCalledValue(call), arguments, count, "");
  LLVMSetInstructionCallConv(fresh, LLVMGetInstructionCallConv(call));
  ir_copy_attributes(build, fresh, LLVMAttributeFunctionIndex, call, LLVMAttributeFunctionIndex);
  carry_all_attributes(build, fresh, call, &signature);
  const struct slot *result = &signature.result;
  ir_replace(call, result->carrier ? convert(build, fresh, result->old.type, result)
                                   : stand_in(build, call, result));
}

static void rewrite_body(struct build *build, LLVMValueRef fresh, LLVMValueRef old,
                         const struct signature *signature) {
  ir_at_start(build, fresh);
  for (unsigned i = 0, kept = 0; i < signature->count; i++) {
    const struct slot *slot = &signature->slots[i];
    LLVMValueRef param = LLVMGetParam(old, i);
    if (slot->carrier)
      ir_set_name(LLVMGetParam(fresh, kept), ir_name(param));
    LLVMReplaceAllUsesWith(
        param, slot->carrier ? convert(build, LLVMGetParam(fresh, kept++), slot->old.type, slot)
                             : stand_in(build, param, slot));
  }
  const struct slot *result = &signature->result;
  EACH_BLOCK(block, fresh) {
    LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
    if (is_unchanged(result) || !LLVMIsAReturnInst(exit))
      continue;
    LLVMBuilderRef builder = ir_before(build, exit);
    if (result->carrier)
      LLVMBuildRet(builder, convert(build, LLVMGetOperand(exit, 0), result->carrier, result));
    else
      LLVMBuildRetVoid(builder);
    ir_replace(exit, NULL);
  }
}

static void rewrite_function(struct build *build, LLVMValueRef function) {
  LLVMTypeRef type = LLVMGlobalGetValueType(function);
  struct signature signature = plan(build, function, type, LLVMCountParams(function));
  if (!signature.changes)
    return;
  LLVMValueRef fresh = ir_move_function(build, function, new_type(build, &signature, type));
  carry_all_attributes(build, fresh, function, &signature);
  if (!LLVMIsDeclaration(fresh))
    rewrite_body(build, fresh, function, &signature);
  LLVMDeleteFunction(function);
}

static bool is_ordinary_call(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) && !ir_is_intrinsic(LLVMGetCalledValue(instruction)) &&
         !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

void normalize_signatures(struct build *build) {
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      if (!is_ordinary_call(instruction))
        continue;
      // No device guarantees a tail call, and a guarantee would tie the two signatures together.
      if (LLVMGetTailCallKind(instruction) == LLVMTailCallKindMustTail)
        LLVMSetTailCallKind(instruction, LLVMTailCallKindNone);
      rewrite_call(build, instruction);
    }
    if (!ir_is_intrinsic(function))
      rewrite_function(build, function);
  }
}

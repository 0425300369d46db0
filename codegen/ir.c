// Reading IR: walks, names, types and attributes.
#include "codegen/ir.h"

#include <stdlib.h>
#include <string.h>

static const char entry_key[] = "devk-entry";

static LLVMValueRef first_from(LLVMBasicBlockRef block) {
  while (block && !LLVMGetFirstInstruction(block))
    block = LLVMGetNextBasicBlock(block);
  return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef ir_first_instruction(LLVMValueRef function) {
  return first_from(LLVMGetFirstBasicBlock(function));
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

LLVMValueRef ir_function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

const char *ir_name(LLVMValueRef value) {
  size_t length;
  return LLVMGetValueName2(value, &length);
}

void ir_set_name(LLVMValueRef value, const char *name) {
  LLVMSetValueName2(value, name, strlen(name));
}

LLVMValueRef ir_named(LLVMModuleRef module, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  return function ? function : LLVMGetNamedGlobal(module, name);
}

bool ir_is_local(LLVMValueRef global) {
  return LLVMGetLinkage(global) == LLVMInternalLinkage ||
         LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

bool ir_is_intrinsic(LLVMValueRef value) {
  return LLVMIsAFunction(value) && LLVMGetIntrinsicID(value);
}

bool ir_calls(LLVMValueRef instruction, const char *prefix) {
  return LLVMIsACallInst(instruction) && LLVMIsAFunction(LLVMGetCalledValue(instruction)) &&
         starts_with(ir_name(LLVMGetCalledValue(instruction)), prefix);
}

value_list ir_calls_of(struct build *build, const char *name) {
  value_list calls = {0};
  LLVMValueRef function = LLVMGetNamedFunction(build->module, name);
  EACH_OF(use, function ? LLVMGetFirstUse(function) : NULL, LLVMGetNextUse) {
    if (LLVMIsACallInst(LLVMGetUser(use)) && LLVMGetCalledValue(LLVMGetUser(use)) == function)
      PUSH(build->arena, &calls, LLVMGetUser(use));
  }
  return calls;
}

LLVMValueRef ir_integer(struct build *build, unsigned bits, unsigned long long value) {
  return LLVMConstInt(LLVMIntTypeInContext(build->context, bits), value, false);
}

bool ir_is_dynamic_alloca(LLVMValueRef instruction) {
  return LLVMIsAAllocaInst(instruction) &&
         (!LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)) ||
          LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(instruction)));
}

unsigned ir_space(LLVMValueRef pointer) { return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)); }

LLVMValueRef ir_base_object(LLVMValueRef pointer) {
  // Unreachable code may define a pointer from itself.
  for (int steps = 0; steps < 64; steps++) {
    LLVMOpcode opcode = LLVMIsAConstantExpr(pointer) ? LLVMGetConstOpcode(pointer)
                                                     : LLVMGetInstructionOpcode(pointer);
    if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast)
      break;
    pointer = LLVMGetOperand(pointer, 0);
  }
  return pointer;
}

LLVMValueRef ir_accessed_pointer(LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMStore:
    return LLVMGetOperand(instruction, 1);
  case LLVMLoad:
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
    return LLVMGetOperand(instruction, 0);
  default:
    return NULL;
  }
}

LLVMTypeRef ir_accessed_type(LLVMValueRef access) {
  return LLVMTypeOf(LLVMIsALoadInst(access) ? access
                                            : LLVMGetOperand(access, !LLVMIsAStoreInst(access)));
}

bool ir_is_atomic_access(LLVMValueRef instruction) {
  return ir_accessed_pointer(instruction) && LLVMIsAtomic(instruction);
}

size_t ir_size(const struct build *build, LLVMTypeRef type) {
  return LLVMTypeIsSized(type) ? LLVMABISizeOfType(build->layout, type) : 0;
}

const char *ir_type_name(const struct build *build, LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMGetStructName(type))
    return arena_format(build->arena, "%%%s", LLVMGetStructName(type));
  char *printed = LLVMPrintTypeToString(type);
  const char *name = arena_string(build->arena, printed);
  LLVMDisposeMessage(printed);
  return name;
}

LLVMTypeRef ir_lane_type(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

bool ir_is_odd_integer(LLVMTypeRef type) {
  unsigned width = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 8;
  return width != 8 && width != 16 && width != 32 && width != 64;
}

bool ir_is_empty(LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return (kind == LLVMArrayTypeKind && !LLVMGetArrayLength2(type)) ||
         (kind == LLVMStructTypeKind && !LLVMCountStructElementTypes(type));
}

bool ir_type_contains(LLVMTypeRef type, bool (*test)(LLVMTypeRef)) {
  if (test(type))
    return true;
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind)
    return ir_type_contains(LLVMGetElementType(type), test);
  for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++)
    if (ir_type_contains(LLVMStructGetTypeAtIndex(type, i), test))
      return true;
  return false;
}

unsigned ir_attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

LLVMAttributeRef ir_attribute(LLVMValueRef holder, unsigned index, const char *name) {
  return LLVMIsAFunction(holder)
             ? LLVMGetEnumAttributeAtIndex(holder, index, ir_attribute_kind(name))
             : LLVMGetCallSiteEnumAttribute(holder, index, ir_attribute_kind(name));
}

void ir_add_attribute(LLVMValueRef holder, unsigned index, LLVMAttributeRef attribute) {
  if (LLVMIsAFunction(holder))
    LLVMAddAttributeAtIndex(holder, index, attribute);
  else
    LLVMAddCallSiteAttribute(holder, index, attribute);
}

void ir_add_flag(LLVMValueRef holder, unsigned index, const char *name) {
  ir_add_attribute(
      holder, index,
      LLVMCreateEnumAttribute(LLVMGetValueContext(holder), ir_attribute_kind(name), 0));
}

void ir_remove_flag(LLVMValueRef function, const char *name) {
  LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, ir_attribute_kind(name));
}

void ir_copy_attributes(struct build *build, LLVMValueRef to, unsigned to_index, LLVMValueRef from,
                        unsigned from_index) {
  bool is_function = LLVMIsAFunction(from);
  unsigned count = is_function ? LLVMGetAttributeCountAtIndex(from, from_index)
                               : LLVMGetCallSiteAttributeCount(from, from_index);
  LLVMAttributeRef *attributes = NEW(build->arena, LLVMAttributeRef, count);
  (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(from, from_index,
                                                                       attributes);
  for (unsigned i = 0; i < count; i++)
    ir_add_attribute(to, to_index, attributes[i]);
}

const char *ir_string_attribute(LLVMValueRef function, const char *key) {
  LLVMAttributeRef attribute =
      LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
  unsigned length;
  return attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
}

void ir_set_conventions(LLVMValueRef function, LLVMCallConv own, LLVMCallConv calls) {
  LLVMSetFunctionCallConv(function, ir_is_intrinsic(function) ? LLVMCCallConv : own);
  EACH_INSTRUCTION(instruction, function) {
    if (!LLVMIsACallInst(instruction) && !LLVMIsAInvokeInst(instruction))
      continue;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    if (!ir_is_intrinsic(callee) && !LLVMIsAInlineAsm(callee))
      LLVMSetInstructionCallConv(instruction, calls);
  }
}

void ir_mark_entry(struct build *build, LLVMValueRef function, size_t index) {
  LLVMAddTargetDependentFunctionAttr(function, entry_key, arena_format(build->arena, "%zu", index));
}

void ir_unmark_entry(LLVMValueRef function) {
  LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, entry_key,
                                   strlen(entry_key));
}

struct entry *ir_entry(const struct build *build, LLVMValueRef value) {
  const char *index = LLVMIsAFunction(value) ? ir_string_attribute(value, entry_key) : NULL;
  return index ? &build->entries.items[strtoul(index, NULL, 10)] : NULL;
}

struct ir_parameter ir_parameter(const struct build *build, LLVMValueRef holder, unsigned index) {
  LLVMAttributeRef memory = ir_attribute(holder, index + 1, "byval");
  if (!memory && LLVMIsAFunction(holder))
    memory = ir_attribute(holder, index + 1, "byref");
  LLVMTypeRef type = memory                    ? LLVMGetTypeAttributeValue(memory)
                     : LLVMIsAFunction(holder) ? LLVMTypeOf(LLVMGetParam(holder, index))
                                               : LLVMTypeOf(LLVMGetOperand(holder, index));
  LLVMAttributeRef align = memory ? ir_attribute(holder, index + 1, "align") : NULL;
  if (!LLVMTypeIsSized(type))
    return (struct ir_parameter){type, 0, 1, false};
  return (struct ir_parameter){type, ir_size(build, type),
                               align ? LLVMGetEnumAttributeValue(align)
                                     : LLVMABIAlignmentOfType(build->layout, type),
                               memory != NULL};
}

devk_kernel ir_signature(const struct build *build, LLVMValueRef function) {
  devk_kernel kernel = {.param_count = LLVMCountParams(function)};
  kernel.params = NEW(build->arena, devk_param, kernel.param_count);
  for (unsigned i = 0; i < kernel.param_count; i++) {
    struct ir_parameter passed = ir_parameter(build, function, i);
    kernel.params[i] = (devk_param){.size = passed.size, .align = passed.align};
  }
  kernel_lay_out(&kernel);
  return kernel;
}

size_t ir_parameter_bytes(const struct build *build, LLVMValueRef function) {
  devk_kernel kernel = ir_signature(build, function);
  return kernel_lay_out(&kernel);
}

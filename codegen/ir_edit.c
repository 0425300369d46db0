// Changing IR: placing the builder, and the replacements that the C API has no call for.
#include "codegen/bridge/bridge.h"
#include "codegen/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// A call in a function with debug info must have a location, so one is made up if need be.
static LLVMMetadataRef function_location(struct build *build, LLVMValueRef function) {
  LLVMMetadataRef scope = LLVMGetSubprogram(function);
  return scope ? LLVMDIBuilderCreateDebugLocation(build->context, LLVMDISubprogramGetLine(scope), 0,
                                                  scope, NULL)
               : NULL;
}

LLVMBuilderRef ir_before(struct build *build, LLVMValueRef instruction) {
  LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
  LLVMPositionBuilderBefore(build->builder, instruction);
  LLVMSetCurrentDebugLocation2(
      build->builder, location ? location : function_location(build, ir_function_of(instruction)));
  return build->builder;
}

LLVMBuilderRef ir_at_end(struct build *build, LLVMBasicBlockRef block) {
  LLVMPositionBuilderAtEnd(build->builder, block);
  LLVMSetCurrentDebugLocation2(build->builder,
                               function_location(build, LLVMGetBasicBlockParent(block)));
  return build->builder;
}

LLVMBuilderRef ir_at_start(struct build *build, LLVMValueRef function) {
  LLVMValueRef first = ir_first_instruction(function);
  while (LLVMIsAAllocaInst(first) && !ir_is_dynamic_alloca(first))
    first = LLVMGetNextInstruction(first);
  return ir_before(build, first);
}

LLVMBasicBlockRef ir_block_before(struct build *build, LLVMBasicBlockRef next) {
  return LLVMInsertBasicBlockInContext(build->context, next, "");
}

LLVMValueRef ir_stack_slot(struct build *build, LLVMValueRef function, LLVMTypeRef type,
                           size_t align) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(build->context);
  LLVMPositionBuilder(builder, LLVMGetEntryBasicBlock(function),
                      LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
  LLVMValueRef slot = LLVMBuildAlloca(builder, type, "");
  LLVMDisposeBuilder(builder);
  if (align > LLVMGetAlignment(slot))
    LLVMSetAlignment(slot, align);
  return slot;
}

LLVMValueRef ir_call(struct build *build, LLVMValueRef function, LLVMValueRef *arguments,
                     unsigned count) {
  LLVMValueRef call = LLVMBuildCall2(build->builder, LLVMGlobalGetValueType(function), function,
                                     arguments, count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  return call;
}

LLVMValueRef ir_call_intrinsic(struct build *build, const char *name, LLVMTypeRef overload,
                               LLVMValueRef *arguments, unsigned count) {
  LLVMValueRef intrinsic = LLVMGetIntrinsicDeclaration(
      build->module, LLVMLookupIntrinsicID(name, strlen(name)), &overload, overload != NULL);
  return ir_call(build, intrinsic, arguments, count);
}

void ir_replace(LLVMValueRef instruction, LLVMValueRef with) {
  if (with && LLVMGetFirstUse(instruction))
    LLVMReplaceAllUsesWith(instruction, with);
  LLVMInstructionEraseFromParent(instruction);
}

static void take_over(struct build *build, LLVMValueRef fresh, LLVMValueRef old) {
  LLVMReplaceAllUsesWith(old, LLVMConstPointerCast(fresh, LLVMTypeOf(old)));
  if (map_get(&build->kept, old))
    map_put(build->arena, &build->kept, fresh, fresh);
  map_put(build->arena, &build->kept, old, NULL);
}

static void copy_metadata(LLVMValueRef to, LLVMValueRef from) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(from, &count);
  for (unsigned i = 0; i < count; i++)
    LLVMGlobalSetMetadata(to, LLVMValueMetadataEntriesGetKind(entries, i),
                          LLVMValueMetadataEntriesGetMetadata(entries, i));
  LLVMDisposeValueMetadataEntries(entries);
}

LLVMValueRef ir_successor(struct build *build, LLVMValueRef variable, LLVMTypeRef type,
                          unsigned space) {
  const char *name = arena_string(build->arena, ir_name(variable));
  ir_set_name(variable, "");
  LLVMValueRef fresh = LLVMAddGlobalInAddressSpace(build->module, type, name, space);
  LLVMSetLinkage(fresh, LLVMGetLinkage(variable));
  LLVMSetGlobalConstant(fresh, LLVMIsGlobalConstant(variable));
  LLVMSetExternallyInitialized(fresh, LLVMIsExternallyInitialized(variable));
  LLVMSetThreadLocalMode(fresh, LLVMGetThreadLocalMode(variable));
  LLVMSetUnnamedAddress(fresh, LLVMGetUnnamedAddress(variable));
  if (LLVMTypeIsSized(type))
    LLVMSetAlignment(fresh, LLVMPreferredAlignmentOfGlobal(build->layout, variable));
  copy_metadata(fresh, variable);
  if (type == LLVMGlobalGetValueType(variable))
    LLVMSetInitializer(fresh, LLVMGetInitializer(variable));
  return fresh;
}

void ir_retire_variable(struct build *build, LLVMValueRef variable, LLVMValueRef successor) {
  take_over(build, successor, variable);
  LLVMDeleteGlobal(variable);
}

LLVMValueRef ir_replace_variable(struct build *build, LLVMValueRef variable, LLVMTypeRef type,
                                 unsigned space) {
  LLVMValueRef fresh = ir_successor(build, variable, type, space);
  ir_retire_variable(build, variable, fresh);
  return fresh;
}

LLVMValueRef ir_move_function(struct build *build, LLVMValueRef function, LLVMTypeRef type) {
  LLVMValueRef fresh = LLVMAddFunction(build->module, "", type);
  bridge_move_function(fresh, function);
  take_over(build, fresh, function);
  return fresh;
}

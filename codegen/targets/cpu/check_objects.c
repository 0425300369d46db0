// --check: tells the runtime which object an address belongs to, and which objects the stack holds.
#include "codegen/targets/cpu/cpu.h"

// The one value that all ways to the pointer start from, or null.
static LLVMValueRef sole_source(struct build *build, LLVMValueRef pointer) {
  LLVMValueRef found = NULL;
  struct map seen = {0};
  value_list work = {0};
  PUSH(build->arena, &work, pointer);
  while (work.count) {
    LLVMValueRef value = ir_base_object(work.items[--work.count]);
    if (map_get(&seen, value))
      continue;
    map_put(build->arena, &seen, value, value);
    if (LLVMIsAPHINode(value) || LLVMIsASelectInst(value))
      for (int i = LLVMIsASelectInst(value) != NULL; i < LLVMGetNumOperands(value); i++)
        PUSH(build->arena, &work, LLVMGetOperand(value, i));
    else if (found)
      return NULL;
    else
      found = value;
  }
  return found;
}

// With its origin known, an index that lands in another object is still caught.
void find_origins(struct build *build, LLVMValueRef function) {
  EACH_INSTRUCTION(call, function) {
    if (!equals(cpu_callee(call), "access"))
      continue;
    LLVMValueRef source = sole_source(build, LLVMGetOperand(call, ACCESS_ADDRESS));
    ir_before(build, call);
    if (LLVMIsAGlobalVariable(source) || (LLVMIsAArgument(source) && ir_entry(build, function)) ||
        (LLVMIsAAllocaInst(source) && !ir_is_dynamic_alloca(source)))
      LLVMSetOperand(call, ACCESS_ORIGIN, cpu_generic(build, source));
  }
}

static void track(struct build *build, LLVMValueRef record, LLVMValueRef address,
                  LLVMValueRef size) {
  cpu_call(build, "track", NULL, (LLVMValueRef[]){cpu_thread(build), record, address, size}, 4);
}

static void untrack_below(struct build *build, LLVMValueRef limit) {
  cpu_call(build, "untrack", NULL, (LLVMValueRef[]){cpu_thread(build), limit}, 2);
}

static LLVMValueRef frame_top(struct build *build) {
  return ir_call_intrinsic(build, "llvm.addressofreturnaddress", cpu_pointer_type(build), NULL, 0);
}

// The record lies just after the object, and so also keeps it apart from the next.
static void track_slot(struct build *build, LLVMValueRef slot) {
  enum { WORD = alignof(struct cpu_stack_object) };
  bool is_dynamic = ir_is_dynamic_alloca(slot);
  LLVMBuilderRef builder = ir_before(build, slot);
  LLVMValueRef size = LLVMBuildMul(
      builder,
      LLVMBuildZExt(builder, LLVMGetOperand(slot, 0), LLVMInt64TypeInContext(build->context), ""),
      ir_integer(build, 64, ir_size(build, LLVMGetAllocatedType(slot))), "");
  LLVMValueRef padded =
      LLVMBuildAnd(builder, LLVMBuildAdd(builder, size, ir_integer(build, 64, WORD - 1), ""),
                   ir_integer(build, 64, -WORD), "");
  LLVMValueRef whole =
      LLVMBuildAdd(builder, padded, ir_integer(build, 64, sizeof(struct cpu_stack_object)), "");
  LLVMTypeRef byte = LLVMInt8TypeInContext(build->context);
  LLVMValueRef wider =
      is_dynamic ? LLVMBuildArrayAlloca(builder, byte, whole, "")
                 : ir_stack_slot(build, ir_function_of(slot),
                                 LLVMArrayType2(byte, LLVMConstIntGetZExtValue(whole)), WORD);
  LLVMSetAlignment(wider, LLVMGetAlignment(slot) > WORD ? LLVMGetAlignment(slot) : WORD);

  track(build, cpu_offset(build, wider, padded), wider, size);
  ir_replace(slot, wider);
}

static void track_foreign(struct build *build, LLVMValueRef function, LLVMValueRef address,
                          LLVMValueRef size) {
  LLVMTypeRef record =
      LLVMArrayType2(LLVMInt8TypeInContext(build->context), sizeof(struct cpu_stack_object));
  track(build, ir_stack_slot(build, function, record, alignof(struct cpu_stack_object)), address,
        size);
}

// Variable arguments lie partly in the frame and partly above it, to an extent that is unknown.
static bool track_arguments(struct build *build, LLVMValueRef function) {
  enum { VARIABLE_BYTES = 4096 };
  bool any = LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
  LLVMBuilderRef builder = ir_at_start(build, function);
  if (any) {
    LLVMValueRef bottom =
        ir_call_intrinsic(build, "llvm.stacksave", cpu_pointer_type(build), NULL, 0);
    LLVMValueRef top = cpu_offset(build, frame_top(build), ir_integer(build, 64, VARIABLE_BYTES));
    track_foreign(
        build, function, bottom,
        LLVMBuildPtrDiff2(builder, LLVMInt8TypeInContext(build->context), top, bottom, ""));
  }
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    struct ir_parameter parameter = ir_parameter(build, function, i);
    if (parameter.in_memory)
      track_foreign(build, function, LLVMGetParam(function, i),
                    ir_integer(build, 64, parameter.size));
    any |= parameter.in_memory;
  }
  return any;
}

// No check ever sees a slot that is only loaded and stored whole.
static bool has_address_taken(LLVMValueRef slot) {
  EACH_OF(use, LLVMGetFirstUse(slot), LLVMGetNextUse) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsALoadInst(user) && !(LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != slot))
      return true;
  }
  return false;
}

// The runtime forgets a kernel's own objects when the block ends.
void track_stack(struct build *build, LLVMValueRef function) {
  if (LLVMIsDeclaration(function))
    return;
  value_list slots = {0};
  EACH_INSTRUCTION(instruction, function) {
    if (LLVMIsAAllocaInst(instruction) && has_address_taken(instruction))
      PUSH(build->arena, &slots, instruction);
    if (ir_calls(instruction, "llvm.lifetime"))
      ir_replace(instruction, NULL);
  }
  EACH(slot, slots) {
    track_slot(build, *slot);
  }
  bool must_untrack =
      (track_arguments(build, function) || slots.count) && !ir_entry(build, function);
  EACH_INSTRUCTION(instruction, function) {
    ir_before(build, instruction);
    if (ir_calls(instruction, "llvm.stackrestore"))
      untrack_below(build, LLVMGetOperand(instruction, 0));
    else if (LLVMIsAReturnInst(instruction) && must_untrack)
      untrack_below(build, frame_top(build));
    else if (LLVMIsACallInst(instruction) && must_untrack)
      LLVMSetTailCall(instruction, false);
  }
}

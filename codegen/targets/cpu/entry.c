// The form in which the runtime calls a kernel. Both changes are made in place, so the function
// keeps its debug information.
#include "codegen/bridge/bridge.h"
#include "codegen/targets/cpu/cpu.h"

// Every thread has its own copy of a struct, unless none could tell.
static LLVMValueRef read_argument(struct build *build, LLVMValueRef fresh, LLVMValueRef old,
                                  unsigned index, size_t offset) {
  struct ir_parameter passed = ir_parameter(build, old, index);
  LLVMValueRef arguments =
      cpu_load_field(build, LLVMGetParam(fresh, BLOCK_PARAMETER),
                     offsetof(struct cpu_block, arguments), cpu_pointer_type(build));
  if (!passed.in_memory)
    return cpu_load_field(build, arguments, offset, passed.type);
  LLVMValueRef address = cpu_offset(build, arguments, ir_integer(build, 64, offset));
  if (!ir_attribute(old, index + 1, "readonly")) {
    LLVMValueRef copy = ir_stack_slot(build, fresh, passed.type, passed.align);
    LLVMBuildMemCpy(build->builder, copy, passed.align, address, passed.align,
                    ir_integer(build, 64, passed.size));
    address = copy;
  }
  return LLVMBuildPointerCast(build->builder, address, LLVMTypeOf(LLVMGetParam(old, index)), "");
}

struct compiled_kernel take_arguments_from_block(struct build *build, LLVMValueRef kernel) {
  LLVMTypeRef word = LLVMInt32TypeInContext(build->context);
  LLVMTypeRef params[] = {cpu_pointer_type(build), cpu_pointer_type(build), word, word, word};
  struct compiled_kernel compiled = {.entry = ir_entry(build, kernel),
                                     .signature = ir_signature(build, kernel)};
  LLVMValueRef fresh = ir_move_function(
      build, kernel,
      LLVMFunctionType(LLVMVoidTypeInContext(build->context), params, COUNT(params), false));
  ir_remove_flag(fresh, "memory");
  ir_add_flag(fresh, BLOCK_PARAMETER + 1, "noalias");
  ir_add_flag(fresh, FRAMES_PARAMETER + 1, "noalias");
  ir_at_start(build, fresh);
  for (unsigned i = 0; i < compiled.signature.param_count; i++)
    LLVMReplaceAllUsesWith(
        LLVMGetParam(kernel, i),
        read_argument(build, fresh, kernel, i, compiled.signature.params[i].offset));
  LLVMDeleteFunction(kernel);
  compiled.scalar = (struct compiled_form){.function = fresh, .lanes = 1};
  return compiled;
}

LLVMBasicBlockRef split_entry(struct build *build, LLVMValueRef function) {
  LLVMBasicBlockRef rest = bridge_split_block(ir_first_instruction(function));
  LLVMBuilderRef builder = ir_at_end(build, LLVMGetEntryBasicBlock(function));
  EACH_OF(instruction, LLVMGetFirstInstruction(rest), LLVMGetNextInstruction) {
    if (!LLVMIsAAllocaInst(instruction) || !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)))
      continue;
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilder(builder, instruction);
  }
  return rest;
}

static struct nest wrap_in_loop(struct build *build, LLVMValueRef function, struct nest body,
                                int axis, unsigned step, LLVMBasicBlockRef before) {
  LLVMBasicBlockRef head = ir_block_before(build, body.first);
  LLVMBasicBlockRef after = LLVMAppendBasicBlockInContext(build->context, function, "");
  LLVMTypeRef word = LLVMInt32TypeInContext(build->context);
  LLVMBuilderRef builder = ir_at_end(build, head);
  LLVMValueRef id = LLVMBuildPhi(builder, word, "");
  LLVMReplaceAllUsesWith(LLVMGetParam(function, X_PARAMETER + axis), id);
  LLVMBuildBr(builder, body.first);

  ir_at_end(build, body.last);
  LLVMValueRef next = LLVMBuildNUWAdd(builder, id, ir_integer(build, 32, step), "");
  LLVMSetNSW(next, true);
  LLVMValueRef size =
      cpu_load_field(build, LLVMGetParam(function, BLOCK_PARAMETER),
                     offsetof(struct cpu_block, size) + axis * sizeof(unsigned), word);
  LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, next, size, ""), head, after);
  LLVMAddIncoming(id, (LLVMValueRef[]){LLVMConstNull(word), next},
                  (LLVMBasicBlockRef[]){before, body.last}, 2);
  return (struct nest){head, after};
}

struct nest loop_over_block(struct build *build, struct compiled_form form,
                            LLVMBasicBlockRef body) {
  LLVMValueRef function = form.function;
  struct nest nest = {body, LLVMAppendBasicBlockInContext(build->context, function, "")};
  EACH_BLOCK(block, function) {
    LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
    if (exit && LLVMIsAReturnInst(exit)) {
      LLVMBuildBr(ir_before(build, exit), nest.last);
      ir_replace(exit, NULL);
    }
  }
  for (int axis = 0; axis < 3; axis++) {
    LLVMBasicBlockRef before = ir_block_before(build, nest.first);
    nest = wrap_in_loop(build, function, nest, axis, axis ? 1 : form.lanes, before);
    LLVMBuildBr(ir_at_end(build, before), nest.first);
    nest.first = before;
  }
  LLVMBuildBr(ir_at_end(build, LLVMGetEntryBasicBlock(function)), nest.first);
  LLVMBuildRetVoid(ir_at_end(build, nest.last));
  return nest;
}

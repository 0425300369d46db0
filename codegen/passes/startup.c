// Code that has to run once before any kernel, although no loader would run it.
// Needs: a target where a thread may wait for one that is already running.
#include "codegen/passes/passes.h"

enum state { UNTOUCHED, RUNNING, DONE };

static LLVMValueRef add_helper(struct build *build, const char *name) {
  LLVMValueRef function = LLVMAddFunction(
      build->module, name, LLVMFunctionType(LLVMVoidTypeInContext(build->context), NULL, 0, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  LLVMSetFunctionCallConv(function, build->target->function_convention);
  return function;
}

static LLVMValueRef number(struct build *build, enum state state) {
  return LLVMConstInt(LLVMInt32TypeInContext(build->context), state, false);
}

static LLVMValueRef add_state(struct build *build) {
  LLVMValueRef state =
      LLVMAddGlobalInAddressSpace(build->module, LLVMInt32TypeInContext(build->context),
                                  "devk.startup.state", build->target->spaces.global);
  LLVMSetLinkage(state, LLVMInternalLinkage);
  LLVMSetInitializer(state, number(build, UNTOUCHED));
  return state;
}

// while (state != DONE) if (compare_exchange(state, UNTOUCHED, RUNNING)) { work(); state = DONE; }
static LLVMValueRef add_gate(struct build *build, LLVMValueRef work) {
  LLVMValueRef gate = add_helper(build, "devk.startup"), state = add_state(build);
  LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(build->context, gate, "");
  LLVMBasicBlockRef start = ir_block_before(build, done), look = ir_block_before(build, done);
  LLVMBasicBlockRef claim = ir_block_before(build, done), run = ir_block_before(build, done);
  LLVMBuilderRef builder = ir_at_end(build, start);
  LLVMBuildBr(builder, look);

  LLVMValueRef seen =
      LLVMBuildLoad2(ir_at_end(build, look), LLVMGlobalGetValueType(state), state, "");
  LLVMSetOrdering(seen, LLVMAtomicOrderingAcquire);
  LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, seen, number(build, DONE), ""), done,
                  claim);

  LLVMValueRef claimed = LLVMBuildAtomicCmpXchg(
      ir_at_end(build, claim), state, number(build, UNTOUCHED), number(build, RUNNING),
      LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic, false);
  LLVMBuildCondBr(builder, LLVMBuildExtractValue(builder, claimed, 1, ""), run, look);

  ir_at_end(build, run);
  ir_call(build, work, NULL, 0);
  LLVMSetOrdering(LLVMBuildStore(builder, number(build, DONE), state), LLVMAtomicOrderingRelease);
  LLVMBuildBr(builder, look);
  LLVMBuildRetVoid(ir_at_end(build, done));
  return gate;
}

LLVMValueRef add_startup_function(struct build *build, const char *name) {
  LLVMValueRef work = add_helper(build, name), gate = add_gate(build, work);
  EACH_FUNCTION(function, build->module) {
    if (!ir_entry(build, function))
      continue;
    // What was inferred about the kernel's effects no longer holds.
    ir_remove_flag(function, "memory");
    ir_remove_flag(function, "nosync");
    ir_at_start(build, function);
    ir_call(build, gate, NULL, 0);
  }
  ir_at_end(build, LLVMAppendBasicBlockInContext(build->context, work, ""));
  return work;
}

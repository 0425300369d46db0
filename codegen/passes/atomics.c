// Ensures, where the target needs it:
// - no atomic instruction addresses the stack. Only its own thread can see that memory, so plain
//   accesses do the same; a pointer of unknown origin is tested at run time;
// - a read-modify-write keeps its memory order;
// - a C float atomic add keeps subnormals;
// - there is no fence that orders a thread only against itself.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

// The scope that C's atomics have. CUDA's name a narrower one, and are defined to flush.
enum { SYSTEM_SCOPE = 1 };

// Two ways to do what one instruction did. The original stays in `usual`; the builder is left in
// the other branch.
struct fork {
  LLVMValueRef original;
  LLVMBasicBlockRef usual, join;
};

static struct fork open_fork(struct build *build, LLVMValueRef original, LLVMValueRef unusual) {
  LLVMBasicBlockRef head = LLVMGetInstructionParent(original);
  LLVMBasicBlockRef join = bridge_split_block(LLVMGetNextInstruction(original));
  LLVMBuildBr(ir_at_end(build, head), join);
  struct fork fork = {original, bridge_split_block(original), join};
  LLVMBasicBlockRef other = ir_block_before(build, join);
  LLVMBuildCondBr(ir_at_end(build, head), unusual, other, fork.usual);
  ir_at_end(build, other);
  return fork;
}

// The caller has ended the other branch with a jump to the join.
static void close_fork(struct build *build, struct fork fork, LLVMValueRef result) {
  if (!LLVMGetFirstUse(fork.original))
    return;
  LLVMBasicBlockRef blocks[] = {fork.usual, LLVMGetInsertBlock(build->builder)};
  LLVMValueRef merged = LLVMBuildPhi(ir_before(build, LLVMGetFirstInstruction(fork.join)),
                                     LLVMTypeOf(fork.original), "");
  LLVMReplaceAllUsesWith(fork.original, merged);
  LLVMAddIncoming(merged, (LLVMValueRef[]){fork.original, result}, blocks, 2);
}

static LLVMValueRef like(LLVMValueRef access, LLVMValueRef original) {
  LLVMSetAlignment(access, LLVMGetAlignment(original));
  return access;
}

static LLVMValueRef plain_exchange(LLVMBuilderRef builder, LLVMValueRef atomic, LLVMValueRef old) {
  LLVMValueRef same = LLVMBuildICmp(builder, LLVMIntEQ, old, LLVMGetOperand(atomic, 1), "");
  LLVMValueRef fresh = LLVMBuildSelect(builder, same, LLVMGetOperand(atomic, 2), old, "");
  like(LLVMBuildStore(builder, fresh, LLVMGetOperand(atomic, 0)), atomic);
  LLVMValueRef result =
      LLVMBuildInsertValue(builder, LLVMGetPoison(LLVMTypeOf(atomic)), old, 0, "");
  return LLVMBuildInsertValue(builder, result, same, 1, "");
}

LLVMValueRef plain_access(LLVMBuilderRef builder, LLVMValueRef atomic) {
  LLVMValueRef pointer = ir_accessed_pointer(atomic);
  if (LLVMIsAStoreInst(atomic))
    return like(LLVMBuildStore(builder, LLVMGetOperand(atomic, 0), pointer), atomic);
  LLVMValueRef old = like(LLVMBuildLoad2(builder, ir_accessed_type(atomic), pointer, ""), atomic);
  if (LLVMIsAAtomicCmpXchgInst(atomic))
    return plain_exchange(builder, atomic, old);
  if (LLVMIsAAtomicRMWInst(atomic))
    like(LLVMBuildStore(builder, bridge_build_atomic_update(builder, atomic, old), pointer),
         atomic);
  return old;
}

static bool is_on_stack(struct build *build, LLVMValueRef base) {
  if (LLVMIsAAllocaInst(base) || ir_space(base) == build->target->spaces.stack)
    return true;
  LLVMValueRef function = LLVMIsAArgument(base) ? LLVMGetParamParent(base) : NULL;
  for (unsigned i = 0; function && i < LLVMCountParams(function); i++)
    if (LLVMGetParam(function, i) == base)
      return ir_parameter(build, function, i).in_memory;
  return false;
}

static bool is_off_stack(struct build *build, LLVMValueRef pointer, LLVMValueRef base) {
  return ir_space(pointer) != build->target->spaces.generic || LLVMIsAConstant(base) ||
         (LLVMIsAArgument(base) && ir_entry(build, LLVMGetParamParent(base)));
}

// Returns whether the atomic instruction is still there.
static bool keep_off_stack(struct build *build, LLVMValueRef atomic) {
  LLVMValueRef pointer = ir_accessed_pointer(atomic), base = ir_base_object(pointer);
  LLVMBuilderRef builder = ir_before(build, atomic);
  if (is_on_stack(build, base) || ir_space(pointer) == build->target->spaces.stack) {
    ir_replace(atomic, plain_access(builder, atomic));
    return false;
  }
  if (is_off_stack(build, pointer, base))
    return true;
  struct fork fork = open_fork(build, atomic,
                               call_named(build, build->target->stack_test,
                                          LLVMInt1TypeInContext(build->context), &pointer, 1));
  LLVMValueRef result = plain_access(builder, atomic);
  LLVMBuildBr(builder, fork.join);
  close_fork(build, fork, result);
  return true;
}

static LLVMAtomicOrdering failure_order(LLVMAtomicOrdering success) {
  if (success == LLVMAtomicOrderingRelease)
    return LLVMAtomicOrderingMonotonic;
  return success == LLVMAtomicOrderingAcquireRelease ? LLVMAtomicOrderingAcquire : success;
}

// Starts from a guess of zero: the first exchange that fails brings the real value.
static LLVMValueRef exchange_loop(struct build *build, LLVMValueRef atomic,
                                  LLVMBasicBlockRef exit) {
  LLVMBuilderRef builder = build->builder;
  LLVMTypeRef i32 = LLVMInt32TypeInContext(build->context);
  LLVMBasicBlockRef blocks[] = {LLVMGetInsertBlock(builder), ir_block_before(build, exit)};
  LLVMBuildBr(builder, blocks[1]);
  LLVMValueRef guess = LLVMBuildPhi(ir_at_end(build, blocks[1]), i32, "");
  LLVMValueRef old = LLVMBuildBitCast(builder, guess, LLVMTypeOf(atomic), "");
  LLVMValueRef sum =
      LLVMBuildBitCast(builder, bridge_build_atomic_update(builder, atomic, old), i32, "");
  LLVMValueRef tried = LLVMBuildAtomicCmpXchg(builder, ir_accessed_pointer(atomic), guess, sum,
                                              LLVMGetOrdering(atomic),
                                              failure_order(LLVMGetOrdering(atomic)), false);
  LLVMValueRef found = LLVMBuildExtractValue(builder, tried, 0, "");
  LLVMAddIncoming(guess, (LLVMValueRef[]){LLVMConstNull(i32), found}, blocks, 2);
  LLVMBuildCondBr(builder, LLVMBuildExtractValue(builder, tried, 1, ""), exit, blocks[1]);
  return old;
}

static bool is_flushing_add(struct build *build, LLVMValueRef atomic) {
  return LLVMIsAAtomicRMWInst(atomic) && LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpFAdd &&
         LLVMGetTypeKind(LLVMTypeOf(atomic)) == LLVMFloatTypeKind &&
         LLVMGetAtomicSyncScopeID(atomic) == SYSTEM_SCOPE && !build->settings->fast_math;
}

// Beside an addend of 2^-100 or more, a subnormal rounds away, and the sum is zero or normal. So
// the fast instruction is exact there, and only tinier addends take the loop.
static void keep_subnormals(struct build *build, LLVMValueRef atomic) {
  LLVMBuilderRef builder = ir_before(build, atomic);
  LLVMValueRef addend = LLVMGetOperand(atomic, 1);
  LLVMValueRef magnitude = ir_call_intrinsic(build, "llvm.fabs", LLVMTypeOf(addend), &addend, 1);
  LLVMValueRef bound = LLVMConstReal(LLVMTypeOf(addend), 0x1p-100);
  struct fork fork =
      open_fork(build, atomic, LLVMBuildFCmp(builder, LLVMRealOLT, magnitude, bound, ""));
  close_fork(build, fork, exchange_loop(build, atomic, fork.join));
}

// LLVM 22 writes a relaxed instruction whatever the order, so fences have to supply it.
static void order_by_fences(struct build *build, LLVMValueRef update) {
  LLVMAtomicOrdering order = LLVMGetOrdering(update);
  unsigned scope = LLVMGetAtomicSyncScopeID(update);
  if (order == LLVMAtomicOrderingMonotonic || LLVMIsAtomicSingleThread(update))
    return;
  LLVMSetOrdering(update, LLVMAtomicOrderingMonotonic);
  if (order != LLVMAtomicOrderingAcquire)
    LLVMBuildFenceSyncScope(
        ir_before(build, update),
        order == LLVMAtomicOrderingSequentiallyConsistent ? order : LLVMAtomicOrderingRelease,
        scope, "");
  if (order != LLVMAtomicOrderingRelease)
    LLVMBuildFenceSyncScope(ir_before(build, LLVMGetNextInstruction(update)),
                            LLVMAtomicOrderingAcquire, scope, "");
}

// An empty statement that clobbers memory keeps the back end from reordering around it.
static void replace_signal_fence(struct build *build, LLVMValueRef fence) {
  static const char clobber[] = "~{memory}";
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(build->context), NULL, 0, false);
  if (build->target->can.inline_assembly)
    LLVMBuildCall2(ir_before(build, fence), type,
                   LLVMGetInlineAsm(type, "", 0, clobber, sizeof clobber - 1, true, false,
                                    LLVMInlineAsmDialectATT, false),
                   NULL, 0, "");
  ir_replace(fence, NULL);
}

// Returns whether any object is on the stack.
static bool survey(struct build *build, value_list *atomics) {
  bool has_stack = false;
  EACH_FUNCTION(function, build->module) {
    for (unsigned i = 0; i < LLVMCountParams(function) && !has_stack; i++)
      has_stack = ir_attribute(function, i + 1, "byval");
    EACH_INSTRUCTION(instruction, function) {
      has_stack |= LLVMIsAAllocaInst(instruction) != NULL;
      if (ir_is_atomic_access(instruction))
        PUSH(build->arena, atomics, instruction);
      else if (LLVMIsAFenceInst(instruction) && LLVMIsAtomicSingleThread(instruction))
        replace_signal_fence(build, instruction);
    }
  }
  return has_stack || build->settings->keep_all;
}

void legalize_atomics(struct build *build) {
  const struct capabilities *can = &build->target->can;
  value_list atomics = {0};
  bool guard_stack = survey(build, &atomics) && !can->atomics_on_stack;
  EACH(atomic, atomics) {
    if (guard_stack && !keep_off_stack(build, *atomic))
      continue;
    if (can->loses_update_order && LLVMIsAAtomicRMWInst(*atomic))
      order_by_fences(build, *atomic);
    if (!can->atomic_add_subnormal && is_flushing_add(build, *atomic))
      keep_subnormals(build, *atomic);
  }
}

// For targets whose atomics are the usual integer ones, on 32 and 64 bits.
// Needs: the library's __devk_exchange_narrow.
// Ensures: any other atomic update is a loop around a compare-and-exchange, and an atomic on fewer
// bits works on the word around it.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

static unsigned bits_of(struct build *build, LLVMValueRef atomic) {
  return 8 * ir_size(build, ir_accessed_type(atomic));
}

static bool is_unusual_update(LLVMValueRef atomic) {
  return LLVMIsAAtomicRMWInst(atomic) && (LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpNand ||
                                          LLVMGetAtomicRMWBinOp(atomic) > LLVMAtomicRMWBinOpUMin);
}

// Returns what was in memory.
static LLVMValueRef exchange(struct build *build, LLVMValueRef atomic, LLVMValueRef expected,
                             LLVMValueRef desired) {
  LLVMBuilderRef builder = build->builder;
  LLVMValueRef address = ir_accessed_pointer(atomic);
  if (bits_of(build, atomic) >= 32) {
    LLVMValueRef tried = LLVMBuildAtomicCmpXchgSyncScope(
        builder, address, expected, desired, LLVMGetOrdering(atomic), LLVMAtomicOrderingMonotonic,
        LLVMGetAtomicSyncScopeID(atomic));
    return LLVMBuildExtractValue(builder, tried, 0, "");
  }
  LLVMTypeRef word = LLVMInt32TypeInContext(build->context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(build->context, build->target->spaces.generic);
  LLVMValueRef arguments[4] = {LLVMBuildPointerCast(builder, address, pointer, "")};
  arguments[1] = LLVMBuildZExt(builder, expected, word, "");
  arguments[2] = LLVMBuildZExt(builder, desired, word, "");
  arguments[3] = ir_integer(build, 32, bits_of(build, atomic));
  return LLVMBuildTrunc(builder, call_named(build, "__devk_exchange_narrow", word, arguments, 4),
                        LLVMTypeOf(expected), "");
}

// Starts from a guess of zero: the first exchange that fails brings the real value.
static LLVMValueRef update_in_loop(struct build *build, LLVMValueRef atomic, LLVMValueRef zero) {
  LLVMBasicBlockRef head = LLVMGetInstructionParent(atomic), exit = bridge_split_block(atomic);
  LLVMBasicBlockRef loop = ir_block_before(build, exit);
  LLVMBuildBr(ir_at_end(build, head), loop);
  LLVMBuilderRef builder = ir_at_end(build, loop);
  LLVMValueRef guess = LLVMBuildPhi(builder, LLVMTypeOf(zero), "");
  LLVMValueRef old = LLVMBuildBitCast(builder, guess, ir_accessed_type(atomic), "");
  LLVMValueRef fresh = LLVMIsAStoreInst(atomic) ? LLVMGetOperand(atomic, 0)
                                                : bridge_build_atomic_update(builder, atomic, old);
  LLVMValueRef found =
      exchange(build, atomic, guess, LLVMBuildBitCast(builder, fresh, LLVMTypeOf(zero), ""));
  LLVMAddIncoming(guess, (LLVMValueRef[]){zero, found}, (LLVMBasicBlockRef[]){head, loop}, 2);
  LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, found, guess, ""), exit, loop);
  return old;
}

static LLVMValueRef rebuild(struct build *build, LLVMValueRef atomic) {
  LLVMBuilderRef builder = ir_before(build, atomic);
  LLVMValueRef zero = ir_integer(build, bits_of(build, atomic), 0);
  if (LLVMIsALoadInst(atomic))
    return LLVMBuildBitCast(builder, exchange(build, atomic, zero, zero), LLVMTypeOf(atomic), "");
  if (!LLVMIsAAtomicCmpXchgInst(atomic))
    return update_in_loop(build, atomic, zero);
  LLVMValueRef expected = LLVMGetOperand(atomic, 1);
  LLVMValueRef found = exchange(build, atomic, expected, LLVMGetOperand(atomic, 2));
  LLVMValueRef both =
      LLVMBuildInsertValue(builder, LLVMGetPoison(LLVMTypeOf(atomic)), found, 0, "");
  return LLVMBuildInsertValue(builder, both, LLVMBuildICmp(builder, LLVMIntEQ, found, expected, ""),
                              1, "");
}

// One that is too wide or misaligned is left for validation.
void keep_atomics_to_words(struct build *build) {
  value_list atomics = ir_instructions_where(build, ir_is_atomic_access);
  EACH(atomic, atomics) {
    unsigned bits = bits_of(build, *atomic);
    if ((bits < 32 || is_unusual_update(*atomic)) && bits <= build->target->can.widest_atomic &&
        8 * LLVMGetAlignment(*atomic) >= bits)
      ir_replace(*atomic, rebuild(build, *atomic));
  }
}

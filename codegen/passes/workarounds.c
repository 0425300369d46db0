// IR that LLVM 22's back ends miscompile, rewritten into forms that they get right. Each has a case
// in tests/cases, so that it can be dropped when LLVM is fixed. Those for global initializers are
// in initializers.c, those for atomics in atomics.c, and one for pointers in null_origins.c.
#include "codegen/passes/passes.h"

#include <string.h>

// A large load whose only use is a store becomes a copy loop at the store, by when the source may
// have changed or may overlap. A freeze in between hides the pattern. (large_vector_snapshot.c)
static void keep_snapshot(struct build *build, LLVMValueRef store) {
  enum { COPY_LOOP_BYTES = 128 };
  LLVMValueRef value = LLVMGetOperand(store, 0);
  if (!LLVMIsALoadInst(value) || ir_size(build, LLVMTypeOf(value)) < COPY_LOOP_BYTES)
    return;
  LLVMSetMetadata(value, LLVMGetMDKindIDInContext(build->context, "noundef", strlen("noundef")),
                  NULL);
  LLVMSetOperand(store, 0, LLVMBuildFreeze(ir_before(build, store), value, ""));
}

// A conversion to one bit becomes a test for zero, the wrong way round. (float_to_one_bit.c)
static void convert_through_word(struct build *build, LLVMValueRef conversion) {
  LLVMTypeRef type = LLVMTypeOf(conversion), word = LLVMInt32TypeInContext(build->context);
  if (LLVMGetIntTypeWidth(ir_lane_type(type)) != 1)
    return;
  if (type != ir_lane_type(type))
    word = LLVMVectorType(word, LLVMGetVectorSize(type));
  LLVMBuilderRef builder = ir_before(build, conversion);
  LLVMValueRef wide = LLVMBuildFPToSI(builder, LLVMGetOperand(conversion, 0), word, "");
  ir_replace(conversion, LLVMBuildTrunc(builder, wide, type, ""));
}

// A shift that cannot overflow is widened as a multiplication, whose factor is negative if the
// shift reaches the sign bit. (widen_top_bit_shift.ll)
static void forget_sign_of_shift(LLVMValueRef shift) {
  LLVMValueRef amount = LLVMGetOperand(shift, 1);
  unsigned width = LLVMGetIntTypeWidth(ir_lane_type(LLVMTypeOf(shift)));
  if (width <= 32 && LLVMIsAConstant(amount) &&
      (!LLVMIsAConstantInt(amount) || LLVMConstIntGetZExtValue(amount) == width - 1))
    LLVMSetNSW(shift, false);
}

// A shift guarded by a test of its amount becomes PTX's clamping shift, which sees only the low 32
// bits of the amount. (guarded_wide_shift.c)
static void keep_shift_guard(struct build *build, LLVMValueRef choice) {
  for (unsigned arm = 1; arm <= 2; arm++) {
    LLVMValueRef shift = LLVMGetOperand(choice, arm), test = LLVMGetOperand(choice, 0);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(shift);
    if ((opcode == LLVMShl || opcode == LLVMLShr) && LLVMIsAICmpInst(test) &&
        ir_size(build, LLVMTypeOf(LLVMGetOperand(test, 0))) > 4)
      LLVMSetOperand(choice, arm, LLVMBuildFreeze(ir_before(build, choice), shift, ""));
  }
}

// Every load through a read-only `restrict` kernel parameter goes through the non-coherent cache,
// even a volatile or atomic one. (coherent_loads.ll)
static void keep_load_coherent(LLVMValueRef load) {
  if (!LLVMGetVolatile(load) && !LLVMIsAtomic(load))
    return;
  LLVMValueRef function = ir_function_of(load), base = ir_base_object(LLVMGetOperand(load, 0));
  bool unknown = LLVMIsAPHINode(base) || LLVMIsASelectInst(base);
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    if (unknown || base == LLVMGetParam(function, i))
      LLVMRemoveEnumAttributeAtIndex(function, i + 1, ir_attribute_kind("noalias"));
}

static bool is_compared(LLVMValueRef pointer) {
  for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAICmpInst(user) || LLVMIsAFreezeInst(user) ||
        ((LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user)) && is_compared(user)))
      return true;
  }
  return false;
}

// Comparing the address of a kernel's by-value parameter crashes the back end, so the kernel gets
// its own copy. (sig_struct_address_compared.c)
static void copy_compared_parameters(struct build *build, LLVMValueRef kernel) {
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
    LLVMValueRef param = LLVMGetParam(kernel, i);
    if (!ir_attribute(kernel, i + 1, "byval") || !is_compared(param))
      continue;
    struct ir_parameter passed = ir_parameter(build, kernel, i);
    LLVMValueRef slot = ir_stack_slot(build, kernel, passed.type, passed.align);
    LLVMBuilderRef builder = ir_at_start(build, kernel);
    LLVMReplaceAllUsesWith(param, LLVMBuildPointerCast(builder, slot, LLVMTypeOf(param), ""));
    LLVMBuildMemCpy(builder, slot, passed.align, param, passed.align,
                    LLVMConstInt(LLVMInt64TypeInContext(build->context), passed.size, false));
  }
}

// ptxas gives no address for a function of the driver's, so a function that calls it stands in.
// (driver_function_address.c)
static void wrap_if_address_taken(struct build *build, LLVMValueRef function) {
  value_list calls = ir_calls_of(build, ir_name(function));
  size_t uses = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
    uses++;
  if (uses == calls.count)
    return;
  LLVMTypeRef type = LLVMGlobalGetValueType(function);
  LLVMValueRef wrapper = LLVMAddFunction(
      build->module, arena_format(build->arena, "__devk_call_%s", ir_name(function)), type);
  LLVMSetLinkage(wrapper, LLVMInternalLinkage);
  LLVMSetFunctionCallConv(wrapper, LLVMGetFunctionCallConv(function));
  LLVMReplaceAllUsesWith(function, wrapper);
  LLVMValueRef *params = NEW(build->arena, LLVMValueRef, LLVMCountParams(wrapper));
  LLVMGetParams(wrapper, params);
  ir_at_end(build, LLVMAppendBasicBlockInContext(build->context, wrapper, ""));
  LLVMValueRef result = ir_call(build, function, params, LLVMCountParams(wrapper));
  LLVMBuildRet(build->builder,
               LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMVoidTypeKind ? NULL : result);
}

// The stack slot that the back end would use is misaligned. (vector_compress.ll)
static void compress_by_lanes(struct build *build, LLVMValueRef call) {
  LLVMBuilderRef builder = ir_before(build, call);
  LLVMValueRef result = LLVMGetOperand(call, 2), count = ir_integer(build, 32, 0);
  for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(call)); i++) {
    LLVMValueRef lane = ir_integer(build, 32, i);
    LLVMValueRef value = LLVMBuildExtractElement(builder, LLVMGetOperand(call, 0), lane, "");
    LLVMValueRef taken = LLVMBuildExtractElement(builder, LLVMGetOperand(call, 1), lane, "");
    result = LLVMBuildSelect(builder, taken,
                             LLVMBuildInsertElement(builder, result, value, count, ""), result, "");
    count = LLVMBuildAdd(builder, count, LLVMBuildZExt(builder, taken, LLVMTypeOf(count), ""), "");
  }
  ir_replace(call, result);
}

static void rewrite(struct build *build, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMStore:
    keep_snapshot(build, instruction);
    break;
  case LLVMFPToSI:
  case LLVMFPToUI:
    convert_through_word(build, instruction);
    break;
  case LLVMCall:
    if (ir_calls(instruction, "llvm.experimental.vector.compress.v"))
      compress_by_lanes(build, instruction);
    break;
  case LLVMLoad:
    keep_load_coherent(instruction);
    break;
  case LLVMSelect:
    keep_shift_guard(build, instruction);
    break;
  case LLVMShl:
    forget_sign_of_shift(instruction);
    break;
  default:
    break;
  }
}

void avoid_backend_bugs(struct build *build) {
  freeze_null_origins(build);
  EACH_FUNCTION(function, build->module) {
    if (LLVMIsDeclaration(function) && has_word(build->target->driver_symbols, ir_name(function)))
      wrap_if_address_taken(build, function);
    if (ir_entry(build, function))
      copy_compared_parameters(build, function);
    EACH_INSTRUCTION(instruction, function) {
      rewrite(build, instruction);
    }
  }
}

// For targets that have only the operations of C, on integers of any width.
// Needs: no arithmetic on vectors.
// Ensures: the intrinsics below are plain instructions, and nothing divides more than 64 bits.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

#include <string.h>

#define DO(operation, ...) LLVMBuild##operation(call->build->builder, __VA_ARGS__, "")

struct call {
  struct build *build;
  const char *name; // such as "smin"
  LLVMValueRef a, b, c;
  LLVMTypeRef result;
  unsigned bits; // of `a`
};

static LLVMTypeRef integer(const struct call *call, unsigned bits) {
  return LLVMIntTypeInContext(call->build->context, bits);
}

static LLVMValueRef like(LLVMValueRef value, unsigned long long number) {
  return LLVMConstInt(LLVMTypeOf(value), number, false);
}

static LLVMValueRef intrinsic(const struct call *call, const char *name, LLVMValueRef a,
                              LLVMValueRef b) {
  return ir_call_intrinsic(call->build, name, LLVMTypeOf(a), (LLVMValueRef[]){a, b}, b ? 2 : 1);
}

static LLVMValueRef less(const struct call *call, LLVMValueRef a, LLVMValueRef b) {
  return DO(ICmp, *call->name == 's' ? LLVMIntSLT : LLVMIntULT, a, b);
}

static LLVMValueRef extremum(const struct call *call) {
  bool is_min = ends_with(call->name, "min");
  return DO(Select, less(call, call->a, call->b), is_min ? call->a : call->b,
            is_min ? call->b : call->a);
}

static LLVMValueRef three_way(const struct call *call) {
  LLVMValueRef above = DO(ZExt, less(call, call->b, call->a), call->result);
  return DO(Sub, above, DO(ZExt, less(call, call->a, call->b), call->result));
}

static LLVMValueRef absolute(const struct call *call) {
  LLVMValueRef negative = DO(ICmp, LLVMIntSLT, call->a, like(call->a, 0));
  return DO(Select, negative, DO(Neg, call->a), call->a);
}

static LLVMValueRef bound(const struct call *call, LLVMTypeRef type, bool is_signed, bool upper) {
  LLVMValueRef ones = LLVMConstAllOnes(type);
  LLVMValueRef most = is_signed ? DO(LShr, ones, like(ones, 1)) : ones;
  return upper ? most : DO(Not, most);
}

// Checked and saturating arithmetic both start from the exact result.
static LLVMValueRef checked(const struct call *call) {
  bool is_signed = *call->name == 's';
  LLVMTypeRef own = LLVMTypeOf(call->a), wide = integer(call, call->bits < 4 ? 8 : 2 * call->bits);
  LLVMOpcode opcode = strstr(call->name, "add")   ? LLVMAdd
                      : strstr(call->name, "sub") ? LLVMSub
                                                  : LLVMMul;
  LLVMValueRef a = DO(IntCast2, call->a, wide, is_signed);
  LLVMValueRef exact = DO(BinOp, opcode, a, DO(IntCast2, call->b, wide, is_signed));
  LLVMValueRef wrapped = DO(Trunc, exact, own);
  LLVMValueRef overflows = DO(ICmp, LLVMIntNE, DO(IntCast2, wrapped, wide, is_signed), exact);
  if (ends_with(call->name, "overflow"))
    return DO(InsertValue, DO(InsertValue, LLVMGetPoison(call->result), wrapped, 0), overflows, 1);
  LLVMValueRef limit = DO(Select, DO(ICmp, LLVMIntSLT, exact, like(exact, 0)),
                          bound(call, own, is_signed, false), bound(call, own, is_signed, true));
  return DO(Select, overflows, limit, wrapped);
}

static LLVMValueRef funnel_shift(const struct call *call) {
  LLVMValueRef amount = DO(URem, call->c, like(call->c, call->bits)), one = like(amount, 1);
  LLVMValueRef rest = DO(Sub, like(amount, call->bits - 1), amount);
  bool left = equals(call->name, "fshl");
  LLVMValueRef high = left ? DO(Shl, call->a, amount) : DO(Shl, DO(Shl, call->a, one), rest);
  return DO(Or, high, left ? DO(LShr, DO(LShr, call->b, one), rest) : DO(LShr, call->b, amount));
}

static LLVMValueRef reverse(const struct call *call) {
  unsigned unit = equals(call->name, "bswap") ? 8 : 1;
  LLVMValueRef result = like(call->a, 0);
  for (unsigned at = 0; at < call->bits; at += unit) {
    LLVMValueRef piece =
        DO(And, DO(LShr, call->a, like(result, at)), like(result, (1U << unit) - 1));
    result = DO(Or, DO(Shl, piece, like(result, call->bits - unit - at)), result);
  }
  return result;
}

// Machine widths are left to the target.
static LLVMValueRef count_bits(const struct call *call) {
  LLVMValueRef ones = call->a, total = like(ones, 0);
  if (call->bits >= 8 && call->bits <= 64 && !(call->bits & (call->bits - 1)))
    return NULL;
  if (equals(call->name, "cttz")) {
    LLVMValueRef below = DO(Sub, ones, like(ones, 1));
    ones = DO(And, below, DO(Not, ones));
  } else if (equals(call->name, "ctlz")) {
    for (unsigned step = 1; step < call->bits; step *= 2)
      ones = DO(Or, ones, DO(LShr, ones, like(ones, step)));
    ones = DO(Not, ones);
  }
  for (unsigned at = 0; at < call->bits; at += 64) {
    LLVMValueRef limb = DO(IntCast2, DO(LShr, ones, like(ones, at)), integer(call, 64), false);
    total = DO(Add, DO(IntCast2, intrinsic(call, "llvm.ctpop", limb, NULL), call->result, false),
               total);
  }
  return total;
}

// Unlike minnum and maxnum, these order the two zeros, and the first two propagate NaN.
static LLVMValueRef real_extremum(const struct call *call) {
  bool is_min = starts_with(call->name, "min");
  LLVMValueRef usual = intrinsic(call, is_min ? "llvm.minnum" : "llvm.maxnum", call->a, call->b);
  LLVMValueRef a = DO(BitCast, call->a, integer(call, call->bits));
  LLVMValueRef zero = DO(BinOp, is_min ? LLVMOr : LLVMAnd, a, DO(BitCast, call->b, LLVMTypeOf(a)));
  zero = DO(BitCast, zero, call->result);
  usual = DO(Select, DO(FCmp, LLVMRealOEQ, call->a, call->b), zero, usual);
  if (ends_with(call->name, "num"))
    return usual;
  LLVMValueRef sum = DO(FAdd, call->a, call->b);
  return DO(Select, DO(FCmp, LLVMRealUNO, call->a, call->b), sum, usual);
}

// The classes are, from bit 0: signaling and quiet NaN, then from -infinity up to +infinity.
static LLVMValueRef classify(const struct call *call) {
  LLVMValueRef bits = DO(BitCast, call->a, integer(call, call->bits));
  LLVMValueRef size = DO(And, bits, bound(call, LLVMTypeOf(bits), true, true));
  uint64_t infinity =
      ir_constant_limb(call->build, LLVMConstReal(LLVMTypeOf(call->a), __builtin_inf()), 0);
  uint64_t normal = infinity & -infinity;
  const uint64_t starts[] = {1, normal, infinity, infinity + 1, infinity + normal / 2};
  static const unsigned positive[] = {6, 7, 8, 9, 0, 1}, negative[] = {5, 4, 3, 2, 0, 1};
  LLVMValueRef is_positive = DO(ICmp, LLVMIntEQ, size, bits), result = NULL;
  for (size_t i = 0, wanted = LLVMConstIntGetZExtValue(call->b); i < COUNT(positive); i++) {
    LLVMValueRef here = DO(Select, is_positive, like(is_positive, wanted >> positive[i] & 1),
                           like(is_positive, wanted >> negative[i] & 1));
    result =
        i ? DO(Select, DO(ICmp, LLVMIntUGE, size, like(size, starts[i - 1])), here, result) : here;
  }
  return result;
}

static LLVMValueRef saturate(const struct call *call) {
  bool is_signed = equals(call->name, "fptosi.sat");
  LLVMValueRef result = DO(Cast, is_signed ? LLVMFPToSI : LLVMFPToUI, call->a, call->result);
  for (int upper = 0; upper <= 1; upper++) {
    LLVMValueRef limit = bound(call, call->result, is_signed, upper);
    LLVMValueRef real = DO(Cast, is_signed ? LLVMSIToFP : LLVMUIToFP, limit, LLVMTypeOf(call->a));
    result = DO(Select, DO(FCmp, upper ? LLVMRealOGE : LLVMRealOLE, call->a, real), limit, result);
  }
  return DO(Select, DO(FCmp, LLVMRealUNO, call->a, call->a), like(result, 0), result);
}

static LLVMValueRef mask_pointer(const struct call *call) {
  LLVMValueRef address = DO(PtrToInt, call->a, LLVMTypeOf(call->b));
  LLVMValueRef distance = DO(Sub, DO(And, address, call->b), address);
  return DO(GEP2, integer(call, 8), call->a, &distance, 1);
}

static LLVMValueRef call_memory_function(const struct call *call) {
  LLVMTypeRef pointer =
      LLVMPointerTypeInContext(call->build->context, call->build->target->spaces.generic);
  bool sets = starts_with(call->name, "memset");
  LLVMValueRef arguments[3] = {DO(PointerCast, call->a, pointer)};
  arguments[1] = sets ? DO(ZExt, call->b, integer(call, 32)) : DO(PointerCast, call->b, pointer);
  arguments[2] = DO(ZExt, call->c, integer(call, 64));
  return call_named(call->build, sets ? "memset" : "memmove", pointer, arguments, 3);
}

static LLVMValueRef first_argument(const struct call *call) { return call->a; }

static const struct expansion {
  const char *names;
  LLVMValueRef (*expand)(const struct call *call); // null leaves the call
} expansions[] = {
    {"smin smax umin umax", extremum},
    {"scmp ucmp", three_way},
    {"abs", absolute},
    {"sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow "
     "smul.with.overflow umul.with.overflow sadd.sat uadd.sat ssub.sat usub.sat",
     checked},
    {"fshl fshr", funnel_shift},
    {"bswap bitreverse", reverse},
    {"ctpop ctlz cttz", count_bits},
    {"minimum maximum minimumnum maximumnum", real_extremum},
    {"is.fpclass", classify},
    {"fptosi.sat fptoui.sat", saturate},
    {"ptrmask", mask_pointer},
    {"memset memset.inline memmove", call_memory_function},
    {"expect expect.with.probability arithmetic.fence canonicalize launder.invariant.group "
     "strip.invariant.group",
     first_argument},
};

static void expand_calls(struct build *build, LLVMValueRef function,
                         const struct expansion *expansion) {
  value_list calls = ir_calls_of(build, ir_name(function));
  EACH(item, calls) {
    unsigned count = LLVMGetNumArgOperands(*item);
    struct call call = {.build = build,
                        .name = ir_intrinsic_name(build, function),
                        .a = LLVMGetOperand(*item, 0),
                        .b = count > 1 ? LLVMGetOperand(*item, 1) : NULL,
                        .c = count > 2 ? LLVMGetOperand(*item, 2) : NULL,
                        .result = LLVMTypeOf(*item)};
    call.bits = LLVMSizeOfTypeInBits(build->layout, LLVMTypeOf(call.a));
    ir_before(build, *item);
    LLVMValueRef result = ir_has_members(LLVMTypeOf(call.a)) ? NULL : expansion->expand(&call);
    if (result)
      ir_replace(*item, result);
  }
}

static bool is_wide_division(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  LLVMTypeRef type = LLVMTypeOf(instruction);
  return (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem) &&
         !ir_has_members(type) && LLVMGetIntTypeWidth(type) > 64;
}

void expand_to_basic_operations(struct build *build) {
  value_list divisions = ir_instructions_where(build, is_wide_division);
  EACH(division, divisions) {
    bridge_expand_division(*division);
  }
  EACH_FUNCTION(function, build->module) {
    const char *name = ir_is_intrinsic(function) ? ir_intrinsic_name(build, function) : NULL;
    for (size_t i = 0; name && i < COUNT(expansions); i++)
      if (has_word(expansions[i].names, name))
        expand_calls(build, function, &expansions[i]);
  }
}

// Ensures: math that the target lacks or gets wrong is a call of the C function, lane by lane for
// a vector and through float for a half. So are conversions between floats and 128-bit integers.
#include "codegen/passes/passes.h"

#include <string.h>

// Each of these intrinsics is named after the C function that does the same.
static const char math_intrinsics[] =
    "acos asin atan atan2 ceil cos cosh exp exp10 exp2 floor fma ldexp llrint llround log log10 "
    "log2 lrint lround nearbyint pow rint round roundeven sin sinh sqrt tan tanh trunc";

static bool is_float(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMFloatTypeKind; }
static bool is_double(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMDoubleTypeKind; }
static bool is_narrow(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMHalfTypeKind || LLVMGetTypeKind(type) == LLVMBFloatTypeKind;
}

// A function of the program's own that happens to have the name is moved aside.
LLVMValueRef call_named(struct build *build, const char *name, LLVMTypeRef result,
                        LLVMValueRef *arguments, unsigned count) {
  LLVMTypeRef params[5];
  for (unsigned i = 0; i < count; i++)
    params[i] = LLVMTypeOf(arguments[i]);
  LLVMTypeRef type = LLVMFunctionType(result, params, count, false);
  LLVMValueRef function = ir_named(build->module, name);
  if (function && (!LLVMIsDeclaration(function) || LLVMGlobalGetValueType(function) != type)) {
    set_aside(build, function);
    function = NULL;
  }
  if (!function) {
    function = LLVMAddFunction(build->module, name, type);
    LLVMSetFunctionCallConv(function, build->target->function_convention);
  }
  return ir_call(build, function, arguments, count);
}

static LLVMValueRef call_math(struct build *build, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count) {
  const char *suffix = is_float(LLVMTypeOf(arguments[0])) ? "f" : "";
  return call_named(build, arena_format(build->arena, "%s%s", name, suffix), result, arguments,
                    count);
}

static LLVMValueRef pair(struct build *build, LLVMValueRef first, LLVMValueRef second) {
  LLVMTypeRef members[] = {LLVMTypeOf(first), LLVMTypeOf(second)};
  LLVMValueRef both = LLVMGetPoison(LLVMStructTypeInContext(build->context, members, 2, false));
  both = LLVMBuildInsertValue(build->builder, both, first, 0, "");
  return LLVMBuildInsertValue(build->builder, both, second, 1, "");
}

// frexp and modf return their second result through a pointer.
static LLVMValueRef call_splitting(struct build *build, const char *name, LLVMValueRef value,
                                   LLVMTypeRef second) {
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(build->builder));
  LLVMValueRef slot = ir_stack_slot(build, function, second, 1);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(build->context, build->target->spaces.generic);
  LLVMValueRef arguments[] = {value, LLVMBuildPointerCast(build->builder, slot, pointer, "")};
  LLVMValueRef first = call_math(build, name, LLVMTypeOf(value), arguments, 2);
  return pair(build, first, LLVMBuildLoad2(build->builder, second, slot, ""));
}

// The arguments are scalars, and their floats are float or double.
static LLVMValueRef compute(struct build *build, const char *name, LLVMValueRef *arguments,
                            unsigned count) {
  LLVMTypeRef real = LLVMTypeOf(arguments[0]), i32 = LLVMInt32TypeInContext(build->context);
  if (starts_with(name, "sincos")) {
    bool in_half_turns = ends_with(name, "pi");
    LLVMValueRef sine = call_math(build, in_half_turns ? "sinpi" : "sin", real, arguments, 1);
    return pair(build, sine, call_math(build, in_half_turns ? "cospi" : "cos", real, arguments, 1));
  }
  if (has_word("frexp modf", name))
    return call_splitting(build, name, arguments[0], equals(name, "frexp") ? i32 : real);
  if (equals(name, "powi")) {
    LLVMTypeRef wide = LLVMDoubleTypeInContext(build->context);
    LLVMValueRef both[] = {LLVMBuildFPCast(build->builder, arguments[0], wide, ""),
                           LLVMBuildSIToFP(build->builder, arguments[1], wide, "")};
    return call_math(build, "pow", wide, both, 2);
  }
  if (equals(name, "ldexp") && LLVMGetIntTypeWidth(LLVMTypeOf(arguments[1])) > 32)
    return call_math(build, "scalbln", real, arguments, 2);
  if (equals(name, "ldexp"))
    arguments[1] = LLVMBuildSExt(build->builder, arguments[1], i32, "");
  bool rounds = has_word("llrint llround lrint lround", name);
  return call_math(build, name, rounds ? LLVMInt64TypeInContext(build->context) : real, arguments,
                   count);
}

static bool is_wide_integer(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > 64 &&
         LLVMGetIntTypeWidth(type) <= 128;
}

// `name` is the stem of a compiler-rt function, such as __floatunti or __fixuns.
static LLVMValueRef convert_wide(struct build *build, const char *name, LLVMValueRef value,
                                 LLVMTypeRef result) {
  LLVMTypeRef i128 = LLVMInt128TypeInContext(build->context), from = LLVMTypeOf(value);
  bool to_integer = starts_with(name, "__fix");
  // A half goes through double. C lets an inexact conversion give either neighbour.
  bool single = is_float(to_integer ? from : result);
  LLVMTypeRef real =
      single ? LLVMFloatTypeInContext(build->context) : LLVMDoubleTypeInContext(build->context);
  if (!to_integer)
    value = LLVMBuildIntCast2(build->builder, value, i128, !strstr(name, "un"), "");
  const char *symbol =
      arena_format(build->arena, "%s%s%s", name, single ? "sf" : "df", to_integer ? "ti" : "");
  return call_named(build, symbol, to_integer ? i128 : real, &value, 1);
}

static LLVMValueRef fit(struct build *build, LLVMValueRef value, LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
    return LLVMBuildIntCast2(build->builder, value, type, true, "");
  return LLVMBuildFPCast(build->builder, value, type, "");
}

static LLVMValueRef lane_index(struct build *build, unsigned lane) {
  return LLVMConstInt(LLVMInt32TypeInContext(build->context), lane, false);
}

static LLVMValueRef lane_of(struct build *build, LLVMValueRef value, unsigned lane) {
  if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind)
    value = LLVMBuildExtractElement(build->builder, value, lane_index(build, lane), "");
  if (!is_narrow(LLVMTypeOf(value)))
    return value;
  return LLVMBuildFPExt(build->builder, value, LLVMFloatTypeInContext(build->context), "");
}

// Puts one lane's result into the whole, which may be a pair of vectors.
static LLVMValueRef with_lane(struct build *build, LLVMValueRef whole, LLVMValueRef part,
                              unsigned lane) {
  LLVMBuilderRef builder = build->builder;
  LLVMTypeRef type = LLVMTypeOf(whole);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
    return LLVMBuildInsertElement(builder, whole, fit(build, part, ir_lane_type(type)),
                                  lane_index(build, lane), "");
  if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
    return fit(build, part, type);
  for (unsigned i = 0; i < 2; i++) {
    LLVMValueRef member = LLVMBuildExtractValue(builder, whole, i, "");
    member = with_lane(build, member, LLVMBuildExtractValue(builder, part, i, ""), lane);
    whole = LLVMBuildInsertValue(builder, whole, member, i, "");
  }
  return whole;
}

static void lower(struct build *build, LLVMValueRef instruction, const char *name) {
  LLVMTypeRef input = LLVMTypeOf(LLVMGetOperand(instruction, 0)), type = LLVMTypeOf(instruction);
  unsigned lanes = LLVMGetTypeKind(input) == LLVMVectorTypeKind ? LLVMGetVectorSize(input) : 1;
  unsigned count = (unsigned)LLVMGetNumOperands(instruction) - !!LLVMIsACallInst(instruction);
  ir_before(build, instruction);
  LLVMValueRef result = LLVMGetPoison(type), arguments[3] = {0};
  for (unsigned lane = 0; lane < lanes; lane++) {
    for (unsigned i = 0; i < count; i++)
      arguments[i] = lane_of(build, LLVMGetOperand(instruction, i), lane);
    LLVMValueRef part = starts_with(name, "__")
                            ? convert_wide(build, name, arguments[0], ir_lane_type(type))
                            : compute(build, name, arguments, count);
    result = with_lane(build, result, part, lane);
  }
  ir_replace(instruction, result);
}

static bool is_real(LLVMTypeRef type) {
  type = ir_lane_type(type);
  return is_float(type) || is_double(type) || is_narrow(type);
}

// "llvm.sin.f32" gives "sin".
const char *lacking_intrinsic(struct build *build, LLVMValueRef function) {
  if (!ir_is_intrinsic(function))
    return NULL;
  const char *start = ir_name(function) + strlen("llvm.");
  const char *name = arena_copy(build->arena, start, strcspn(start, "."));
  bool is_math =
      has_word(math_intrinsics, name) || has_word("frexp modf powi sincos sincospi", name);
  if (!is_math || has_word(build->target->native_math, name))
    return NULL;
  return is_real(LLVMTypeOf(LLVMGetParam(function, 0))) ? name : NULL;
}

static const char *lacking_operation(LLVMValueRef instruction, const struct map *intrinsics) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode == LLVMCall)
    return map_get(intrinsics, LLVMGetCalledValue(instruction));
  if (opcode == LLVMFRem)
    return is_real(LLVMTypeOf(instruction)) ? "fmod" : NULL;
  if (opcode < LLVMFPToUI || opcode > LLVMSIToFP)
    return NULL;
  LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(instruction, 0)), to = LLVMTypeOf(instruction);
  if (is_real(from) && is_wide_integer(ir_lane_type(to)))
    return opcode == LLVMFPToSI ? "__fix" : "__fixuns";
  if (is_wide_integer(ir_lane_type(from)) && is_real(to))
    return opcode == LLVMSIToFP ? "__floatti" : "__floatunti";
  return NULL;
}

void call_library(struct build *build) {
  struct map intrinsics = {0};
  EACH_FUNCTION(function, build->module) {
    const char *name = lacking_intrinsic(build, function);
    if (name)
      map_put(build->arena, &intrinsics, function, name);
  }
  EACH_FUNCTION(function, build->module) {
    EACH_INSTRUCTION(instruction, function) {
      const char *name = lacking_operation(instruction, &intrinsics);
      if (name)
        lower(build, instruction, name);
    }
  }
}

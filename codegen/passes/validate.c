// Finds everything that the target cannot do, so that no back end, assembler or driver meets it.
// It runs after optimization, so that code which can never run is not held against the program.
#include "codegen/passes/validate.h"
#include "codegen/passes/passes.h"

#include <string.h>

// Target-independent intrinsics that no device has.
static const char foreign_intrinsics[] =
    "addressofreturnaddress coro eh frameaddress gcread gcroot gcwrite get init instrprof matrix "
    "localescape localrecover read_register read_volatile_register reset returnaddress set "
    "sponentry "
    "stackguard stackprotector thread write_register";
// The first part of the name of every target's own intrinsics.
static const char target_prefixes[] = "aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc "
                                      "r600 riscv s390 spv ve wasm x86 xcore";

static const char *target_name(const struct refusals *refusals) {
  return refusals->build->target->name;
}

static void report_deferred(struct refusals *refusals, LLVMValueRef user, const char *function) {
  struct build *build = refusals->build;
  if (!build->attempt.locating) {
    build->needs_places = true;
    return;
  }
  if (map_get_name(&refusals->reported, function))
    return;
  map_put_name(build->arena, &refusals->reported, function, function);
  EACH(error, build->deferred) {
    if (equals(error->function, function))
      report_rendered(build->diagnostics, error->diagnostic, error->rendered);
  }
  refuse(refusals, user, "'%s' cannot be compiled for the %s target", function,
         target_name(refusals));
}

static bool has_deferred(const struct build *build, const char *function) {
  EACH(error, build->deferred) {
    if (equals(error->function, function))
      return true;
  }
  return false;
}

static void check_intrinsic(struct refusals *refusals, LLVMValueRef user, const char *name) {
  struct build *build = refusals->build;
  const char *start = name + strlen("llvm.");
  const char *family = arena_copy(build->arena, start, strcspn(start, "."));
  if (starts_with(start, "get.active.lane.mask") || starts_with(start, "get.dynamic.area") ||
      has_word(build->target->intrinsic_prefixes, family))
    return;
  if (has_word(target_prefixes, family) || has_word(foreign_intrinsics, family))
    refuse(refusals, user, "the %s target does not have the operation '%s'", target_name(refusals),
           name);
}

struct use {
  struct refusals *refusals;
  LLVMValueRef user;
};

static void check_declared(struct refusals *refusals, LLVMValueRef user, LLVMValueRef global) {
  struct build *build = refusals->build;
  const char *name = source_name(build, global);
  bool is_function = LLVMIsAFunction(global);
  name += starts_with(name, DROPPED_PREFIX) ? strlen(DROPPED_PREFIX) : 0;
  if (has_deferred(build, name))
    report_deferred(refusals, user, name);
  else if (is_function && has_word(build->target->driver_symbols, name))
    return;
  else if (is_function && build->target->lacking && has_word(build->target->lacking, name))
    refuse(refusals, user, "the %s target has no '%s'", target_name(refusals),
           equals(name, "vprintf") ? "printf" : name);
  else if (is_function || ir_space(global) != build->target->spaces.shared)
    refuse(refusals, user, "%s '%s' is not defined in any input, nor in the device library",
           is_function ? "function" : "variable", name);
}

static void check_global_use(void *context, LLVMValueRef global) {
  const struct use *use = context;
  struct build *build = use->refusals->build;
  if (ir_is_intrinsic(global))
    check_intrinsic(use->refusals, use->user, ir_name(global));
  else if (LLVMIsAGlobalIFunc(global))
    refuse(use->refusals, use->user, "'%s' is chosen at load time, which no device can do",
           source_name(build, global));
  else if (LLVMIsAGlobalVariable(global) && LLVMIsThreadLocal(global))
    refuse(use->refusals, use->user, "'%s' is thread-local, and a device has no such storage",
           source_name(build, global));
  else if (LLVMIsDeclaration(global))
    check_declared(use->refusals, use->user, global);
}

static bool is_foreign_type(LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMX86_FP80TypeKind || kind == LLVMFP128TypeKind ||
         kind == LLVMPPC_FP128TypeKind || kind == LLVMScalableVectorTypeKind ||
         kind == LLVMX86_AMXTypeKind;
}

static void check_type(struct refusals *refusals, LLVMValueRef where, LLVMTypeRef type) {
  if (ir_type_contains(type, is_foreign_type))
    refuse(refusals, where, "the %s target does not have the type %s", target_name(refusals),
           ir_type_name(refusals->build, type));
}

static void check_call(struct refusals *refusals, LLVMValueRef call) {
  struct build *build = refusals->build;
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (LLVMIsAInlineAsm(callee)) {
    if (!build->target->can.inline_assembly)
      refuse(refusals, call, "the %s target has no inline assembly", target_name(refusals));
  } else if (!LLVMIsAFunction(callee)) {
    if (!build->target->can.indirect_calls)
      refuse(refusals, call, "the %s target cannot call through a pointer", target_name(refusals));
  } else if (!LLVMIsDeclaration(callee) &&
             LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(callee)) {
    refuse(refusals, call, "this call does not match the definition of '%s'",
           source_name(build, callee));
  }
}

static bool is_known_space(const struct target *target, unsigned space) {
  return space == target->spaces.generic || space == target->spaces.global ||
         space == target->spaces.shared || space == target->spaces.constant ||
         space == target->spaces.stack || space == target->spaces.other;
}

static void check_access(struct refusals *refusals, LLVMValueRef access) {
  struct build *build = refusals->build;
  const struct target *target = build->target;
  LLVMValueRef pointer = ir_accessed_pointer(access);
  bool reads_only = LLVMIsALoadInst(access);
  if (!is_known_space(target, ir_space(pointer)))
    refuse(refusals, access, "the %s target has no address space %u", target->name,
           ir_space(pointer));
  if (!reads_only && ir_space(ir_base_object(pointer)) == target->spaces.constant &&
      target->spaces.constant != target->spaces.global)
    refuse(refusals, access, "a kernel cannot write to constant memory");
  if (ir_is_atomic_access(access) && !is_lock_free(build, access))
    refuse(refusals, access,
           "on the %s target an atomic object has at most %u bits, and is aligned to its size",
           target->name, target->can.widest_atomic);
}

// The library converts integers of up to 128 bits.
static void check_conversion(struct refusals *refusals, LLVMValueRef conversion,
                             LLVMValueRef integer) {
  if (LLVMGetIntTypeWidth(ir_lane_type(LLVMTypeOf(integer))) > 128)
    refuse(refusals, conversion, "only integers of up to 128 bits convert to and from floats");
}

static void check_instruction(struct refusals *refusals, LLVMValueRef instruction) {
  struct use use = {refusals, instruction};
  for (int i = 0, count = LLVMGetNumOperands(instruction); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, i);
    if (!LLVMIsAConstant(operand))
      continue;
    each_global_in(operand, check_global_use, &use);
    check_type(refusals, instruction, LLVMTypeOf(operand));
  }
  check_type(refusals, instruction, LLVMTypeOf(instruction));
  if (LLVMIsACallInst(instruction))
    check_call(refusals, instruction);
  else if (ir_accessed_pointer(instruction))
    check_access(refusals, instruction);
  else if (LLVMIsAFPToSIInst(instruction) || LLVMIsAFPToUIInst(instruction))
    check_conversion(refusals, instruction, instruction);
  else if (LLVMIsASIToFPInst(instruction) || LLVMIsAUIToFPInst(instruction))
    check_conversion(refusals, instruction, LLVMGetOperand(instruction, 0));
  else if (LLVMIsACallBrInst(instruction))
    refuse(refusals, instruction, "no device has asm goto");
  else if (ir_is_dynamic_alloca(instruction) && !refusals->build->target->can.dynamic_stack)
    refuse(refusals, instruction, "the %s target cannot grow the stack by a run-time size",
           target_name(refusals));
}

void validate(struct build *build) {
  prune(build);
  struct refusals refusals = {.build = build};
  EACH_FUNCTION(function, build->module) {
    for (unsigned i = 0; !LLVMIsDeclaration(function) && i < LLVMCountParams(function); i++)
      check_type(&refusals, function, LLVMTypeOf(LLVMGetParam(function, i)));
    EACH_INSTRUCTION(instruction, function) {
      check_instruction(&refusals, instruction);
    }
  }
  EACH_VARIABLE(variable, build->module) {
    struct use use = {&refusals, variable};
    check_type(&refusals, variable, LLVMGlobalGetValueType(variable));
    if (LLVMGetInitializer(variable))
      each_global_in(LLVMGetInitializer(variable), check_global_use, &use);
    if (map_get(&build->kept, variable))
      check_global_use(&use, variable);
  }
  check_resources(&refusals);
  if (build->attempt.backend_failure && build_ok(build))
    blame_backend_failure(&refusals, build->attempt.backend_failure);
}

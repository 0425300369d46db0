// --check: announces to the runtime each access to memory, and each thread that goes to work
// beyond a barrier or warp operation.
// Needs: the library linked in, and no pass yet that moves or removes accesses.
#include "codegen/bridge/bridge.h"
#include "codegen/targets/cpu/cpu.h"

#include <llvm-c/DebugInfo.h>

static bool takes_pointer(LLVMValueRef function) {
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetParam(function, i))) == LLVMPointerTypeKind)
      return true;
  return false;
}

// What the library does with the user's memory must be reported on the user's line, and two calls
// of a function that holds a barrier are two barriers.
static void inline_for_sites(struct build *build) {
  struct map waiting = {0};
  EACH_FUNCTION(function, build->module) {
    if (has_word(CPU_PREFIX "barrier " CPU_PREFIX "warp", ir_name(function)))
      ir_find_dependents(build, function, &waiting);
  }
  EACH_FUNCTION(function, build->module) {
    if (LLVMIsDeclaration(function) || ir_entry(build, function))
      continue;
    if (map_get(&waiting, function) ||
        (is_library_code(build, LLVMGetSubprogram(function)) && takes_pointer(function))) {
      ir_remove_flag(function, "optnone");
      ir_remove_flag(function, "noinline");
      ir_add_flag(function, LLVMAttributeFunctionIndex, "alwaysinline");
    }
  }
  machine_run_passes(build, build->module,
                     "always-inline,globaldce,function(unreachableblockelim,mem2reg)");
}

// Each call keeps its own site, however alike two branches are.
static void announce(struct build *build, const char *name, LLVMValueRef *arguments,
                     unsigned count) {
  ir_add_flag(cpu_call(build, name, NULL, arguments, count), LLVMAttributeFunctionIndex, "nomerge");
}

struct access {
  LLVMValueRef pointer, size;
  unsigned kind, align;
};

static bool is_surely_valid(struct build *build, struct access access) {
  long long offset;
  LLVMValueRef object = bridge_strip_offset(build->module, access.pointer, &offset);
  LLVMTypeRef type = NULL;
  if (LLVMIsAAllocaInst(object) && !ir_is_dynamic_alloca(object))
    type = LLVMGetAllocatedType(object);
  else if (LLVMIsAGlobalVariable(object) && ir_space(object) != build->target->spaces.shared)
    type = LLVMGlobalGetValueType(object);
  if (!type || !LLVMIsAConstantInt(access.size))
    return false;
  size_t room = ir_size(build, type), size = LLVMConstIntGetZExtValue(access.size);
  return size <= room && (size_t)offset <= room - size && offset % access.align == 0 &&
         LLVMGetAlignment(object) >= access.align;
}

static void check_access(struct build *build, LLVMValueRef instruction, struct access access) {
  if (is_surely_valid(build, access))
    return;
  LLVMBuilderRef builder = ir_before(build, instruction);
  LLVMValueRef arguments[] = {
      cpu_thread(build),
      ir_integer(build, 32, 1),
      cpu_generic(build, access.pointer),
      ir_integer(build, 64, 0),
      LLVMBuildZExt(builder, access.size, LLVMInt64TypeInContext(build->context), ""),
      LLVMConstNull(cpu_pointer_type(build)),
      cpu_site(build, instruction, access.kind, access.align)};
  announce(build, "access", arguments, COUNT(arguments));
}

static void check_operand(struct build *build, LLVMValueRef call, unsigned index, LLVMValueRef size,
                          unsigned kind) {
  LLVMAttributeRef align = ir_attribute(call, index + 1, "align");
  check_access(build, call,
               (struct access){LLVMGetOperand(call, index), size, kind,
                               align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1});
}

static void check_call(struct build *build, LLVMValueRef call) {
  if (LLVMIsAMemIntrinsic(call)) {
    if (!LLVMIsAMemSetInst(call))
      check_operand(build, call, 1, LLVMGetOperand(call, 2), CPU_COPIES);
    check_operand(build, call, 0, LLVMGetOperand(call, 2), CPU_WRITES);
    return;
  }
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    if (!ir_attribute(call, i + 1, "byval"))
      continue;
    size_t size = ir_parameter(build, call, i).size;
    check_access(
        build, call,
        (struct access){LLVMGetOperand(call, i), ir_integer(build, 64, size), CPU_COPIES, 1});
  }
}

// Setting a bit-field loads its neighbours only to store them again.
static bool is_partial_update(LLVMValueRef load) {
  LLVMValueRef value = load;
  static const LLVMOpcode steps[] = {LLVMAnd, LLVMOr, LLVMStore};
  for (size_t i = 0; i < COUNT(steps); i++) {
    LLVMUseRef use = LLVMGetFirstUse(value);
    if (!use || LLVMGetNextUse(use) ||
        LLVMGetInstructionOpcode(value = LLVMGetUser(use)) != steps[i])
      return false;
  }
  return ir_accessed_pointer(value) == ir_accessed_pointer(load);
}

static void check_instruction(struct build *build, LLVMValueRef instruction) {
  // The optimizer must keep the true value of an address that is out of bounds.
  if (LLVMIsAGetElementPtrInst(instruction))
    LLVMGEPSetNoWrapFlags(instruction, 0);
  if (LLVMIsACallInst(instruction))
    check_call(build, instruction);
  LLVMValueRef pointer = ir_accessed_pointer(instruction);
  if (!pointer || (LLVMIsALoadInst(instruction) && is_partial_update(instruction)))
    return;
  size_t size = LLVMStoreSizeOfType(build->layout, ir_accessed_type(instruction));
  struct access access = {pointer, ir_integer(build, 64, size),
                          ir_is_atomic_access(instruction) ? CPU_ATOMIC : 0,
                          LLVMGetAlignment(instruction)};
  if (!LLVMIsAStoreInst(instruction))
    check_access(build, instruction, access);
  access.kind |= CPU_WRITES;
  if (!LLVMIsALoadInst(instruction))
    check_access(build, instruction, access);
}

// The blocks that control can reach from this one, and from which it never comes back.
static struct map blocks_beyond(struct build *build, LLVMBasicBlockRef block) {
  struct map beyond = {0};
  blocks_after(build, block, NULL, &beyond);
  block_list work = {0};
  PUSH(build->arena, &work, block);
  while (work.count) {
    LLVMValueRef later = LLVMBasicBlockAsValue(work.items[--work.count]);
    EACH_OF(use, LLVMGetFirstUse(later), LLVMGetNextUse) {
      LLVMBasicBlockRef earlier = LLVMGetInstructionParent(LLVMGetUser(use));
      if (map_get(&beyond, earlier))
        PUSH(build->arena, &work, earlier);
      map_put(build->arena, &beyond, earlier, NULL);
    }
  }
  return beyond;
}

static void announce_pass(struct build *build, LLVMBasicBlockRef block, LLVMValueRef site) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  while (LLVMIsAPHINode(first))
    first = LLVMGetNextInstruction(first);
  ir_before(build, first);
  announce(build, "pass", (LLVMValueRef[]){cpu_thread(build), ir_integer(build, 32, 1), site}, 3);
}

// A thread that only ends holds up no barrier. One that does some work beyond the barrier should
// have waited there, so each way round it is marked where it first has an effect.
static void watch_ways_round(struct build *build, LLVMValueRef call) {
  LLVMBasicBlockRef own = LLVMGetInstructionParent(call);
  struct map beyond = blocks_beyond(build, own), seen = {0};
  bool repeats = is_in_cycle(build, own);
  block_list work = {0};
  PUSH(build->arena, &work, LLVMGetEntryBasicBlock(ir_function_of(call)));
  while (work.count) {
    LLVMBasicBlockRef block = work.items[--work.count];
    if (map_get(&seen, block) || (block == own && !repeats))
      continue;
    map_put(build->arena, &seen, block, block);
    if (map_get(&beyond, block) && has_effect(block)) {
      announce_pass(build, block, LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1));
      continue;
    }
    LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(exit); i++)
      PUSH(build->arena, &work, LLVMGetSuccessor(exit, i));
  }
}

static void check_function(struct build *build, LLVMValueRef function) {
  fill_sites(build, function);
  EACH_INSTRUCTION(instruction, function) {
    const char *name = cpu_callee(instruction);
    if (!equals(name, "barrier") && !equals(name, "warp"))
      continue;
    ir_add_flag(instruction, LLVMAttributeFunctionIndex, "nomerge");
    if (ir_entry(build, function))
      watch_ways_round(build, instruction);
  }
  EACH_INSTRUCTION(instruction, function) {
    check_instruction(build, instruction);
  }
  ir_remove_flag(function, "memory");
}

void add_checks(struct build *build) {
  inline_for_sites(build);
  EACH_VARIABLE(variable, build->module) {
    keep_source_name(build, variable);
  }
  EACH_FUNCTION(function, build->module) {
    if (!LLVMIsDeclaration(function) &&
        (ir_entry(build, function) || !is_library_code(build, LLVMGetSubprogram(function))))
      check_function(build, function);
  }
}

// What another compiler's IR says in the terms of its own target or runtime, put in this target's
// terms or dropped.
#include "codegen/bridge/bridge.h"
#include "codegen/ir.h"

#include <string.h>

// No device unwinds, so an invoke is a call.
static void drop_unwinding(struct build *build, LLVMModuleRef module) {
  bool lowered = false;
  EACH_FUNCTION(function, module) {
    if (!LLVMHasPersonalityFn(function))
      continue;
    if (!lowered)
      machine_run_passes(build, module, "function(lower-invoke,unreachableblockelim)");
    lowered = true;
    LLVMSetPersonalityFn(function, NULL);
  }
}

// A collector's strategy and a JIT's data before the code; annotations.c drops the attributes.
static void drop_runtime_hooks(LLVMValueRef function) {
  LLVMSetGC(function, NULL);
  if (LLVMHasPrefixData(function))
    LLVMSetPrefixData(function, NULL);
  if (LLVMHasPrologueData(function))
    LLVMSetPrologueData(function, NULL);
}

// A library that is not there would report the failure and end the thread, which a trap does too.
static bool is_undefined_panic(LLVMValueRef function) {
  static const char *const libraries[] = {"4core", "5alloc", "3std", "__throw_"};
  const char *name = ir_name(function);
  if (!LLVMIsDeclaration(function) || !(starts_with(name, "_R") || starts_with(name, "_Z")) ||
      !ir_attribute(function, LLVMAttributeFunctionIndex, "noreturn"))
    return false;
  for (size_t i = 0; i < COUNT(libraries); i++)
    if (strstr(name, libraries[i]))
      return true;
  return false;
}

// Weak, since another input may bring the library.
static void define_as_trap(struct build *build, LLVMValueRef function) {
  LLVMGlobalClearMetadata(function);
  ir_at_end(build, LLVMAppendBasicBlockInContext(build->context, function, ""));
  unsigned trap = LLVMLookupIntrinsicID("llvm.trap", strlen("llvm.trap"));
  ir_call(build, LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(function), trap, NULL, 0), NULL,
          0);
  LLVMBuildUnreachable(build->builder);
  LLVMSetLinkage(function, LLVMWeakAnyLinkage);
  ir_remove_flag(function, "noinline");
}

// Targets differ in which address space the stack is allocated in. A lifetime marker takes only an
// alloca, and is only a hint.
static void move_alloca(struct build *build, LLVMValueRef old) {
  LLVMBuilderRef builder = ir_before(build, old);
  LLVMValueRef fresh =
      LLVMBuildArrayAlloca(builder, LLVMGetAllocatedType(old), LLVMGetOperand(old, 0), "");
  if (LLVMTypeOf(fresh) == LLVMTypeOf(old)) {
    ir_replace(fresh, NULL);
    return;
  }
  LLVMSetAlignment(fresh, LLVMGetAlignment(old));
  EACH_OF(use, LLVMGetFirstUse(old), LLVMGetNextUse) {
    if (ir_calls(LLVMGetUser(use), "llvm.lifetime."))
      LLVMSetOperand(LLVMGetUser(use), 0, LLVMGetPoison(LLVMTypeOf(old)));
  }
  ir_replace(old, LLVMBuildAddrSpaceCast(builder, fresh, LLVMTypeOf(old), ""));
}

static bool is_scope(struct build *build, LLVMValueRef atomic, const char *names) {
  string_list words = {0};
  split_words(build->arena, names, &words);
  EACH(word, words) {
    if (LLVMGetAtomicSyncScopeID(atomic) ==
        LLVMGetSyncScopeID(build->context, *word, strlen(*word)))
      return true;
  }
  return false;
}

// A wider scope is always right, and the widest has no name.
static void translate_scope(struct build *build, LLVMValueRef atomic) {
  static const struct {
    const char *triple, *block, *device, *others;
  } known[] = {
      {"nvptx", "block", "device", "singlethread cluster"},
      {"amdgcn", "workgroup", "agent",
       "singlethread wavefront one-as agent-one-as workgroup-one-as wavefront-one-as"},
      {"spirv", "workgroup", "device", "singlethread subgroup"},
      {"", "", "", "singlethread"},
  };
  const __typeof__(*known) *own;
  for (own = known; !starts_with(build->target->triple, own->triple);)
    own++;
  if (is_scope(build, atomic, own->others))
    return;
  const char *name = is_scope(build, atomic, "block workgroup wavefront subgroup") ? own->block
                     : is_scope(build, atomic, "device agent cluster")             ? own->device
                                                                                   : "";
  LLVMSetAtomicSyncScopeID(atomic, LLVMGetSyncScopeID(build->context, name, strlen(name)));
}

static void adopt_instruction(struct build *build, LLVMValueRef instruction) {
  if (LLVMIsAAllocaInst(instruction))
    move_alloca(build, instruction);
  else if (LLVMIsAtomic(instruction))
    translate_scope(build, instruction);
  else if (LLVMIsACallInst(instruction) && LLVMGetNumOperandBundles(instruction))
    bridge_drop_unknown_bundles(instruction);
}

// Where globals have their own address space, a thread-local variable's address is asked for
// through a cast, which is invalid. Validation refuses the variable wherever it is reached.
void unwrap_thread_locals(struct build *build, LLVMModuleRef module) {
  LLVMValueRef wrapper =
      LLVMGetNamedFunction(module, arena_format(build->arena, "llvm.threadlocal.address.p%u",
                                                build->target->spaces.generic));
  for (LLVMUseRef use; wrapper && (use = LLVMGetFirstUse(wrapper));)
    ir_replace(LLVMGetUser(use), LLVMGetOperand(LLVMGetUser(use), 0));
}

static void renumber_spaces(struct build *build, LLVMModuleRef module) {
  enum { GENERIC_ELSEWHERE = 0, STACK_ELSEWHERE = 5 };
  const unsigned changes[][2] = {{GENERIC_ELSEWHERE, build->target->spaces.generic},
                                 {STACK_ELSEWHERE, build->target->spaces.stack}};
  bridge_renumber_spaces(module, changes, COUNT(changes));
  unwrap_thread_locals(build, module);
}

void adopt_foreign_ir(struct build *build, LLVMModuleRef module, bool renumbers) {
  drop_unwinding(build, module);
  if (renumbers)
    renumber_spaces(build, module);
  EACH_FUNCTION(function, module) {
    drop_runtime_hooks(function);
    if (is_undefined_panic(function))
      define_as_trap(build, function);
    EACH_INSTRUCTION(instruction, function) {
      adopt_instruction(build, instruction);
    }
  }
}

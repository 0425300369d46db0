// For targets whose only way to wait is a barrier that the whole block must reach at one place.
// Where all threads reach each call of __devk_wait together, the library answers it on the spot.
// Any other kernel becomes a loop of rounds. In each, a thread runs up to its next wait and posts
// what it waits for; then the whole block calls __devk_round, which says who may go on.
// Needs: barriers and __devk_wait inlined into kernels.
// Ensures: every barrier is reached by the whole block, and __devk_wait is not called.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"

// These mirror device/targets/spirv.c.
enum { WAIT_FOR_BLOCK = 1, REQUEST_FIELDS = 4, GO_ON_BIT = 32, ALL_DONE_BIT = 33 };

struct machine {
  struct build *build;
  LLVMValueRef kernel, dispatch;
  LLVMValueRef request[REQUEST_FIELDS + 1], answer; // stack slots; the last field is the site
  LLVMBasicBlockRef round;
  unsigned sites;
};

static LLVMValueRef load(struct machine *machine, LLVMValueRef slot) {
  return LLVMBuildLoad2(machine->build->builder, LLVMGetAllocatedType(slot), slot, "");
}

static LLVMValueRef answer_has(struct machine *machine, unsigned bit) {
  LLVMBuilderRef builder = machine->build->builder;
  LLVMValueRef masked = LLVMBuildAnd(builder, load(machine, machine->answer),
                                     ir_integer(machine->build, 64, 1ULL << bit), "");
  return LLVMBuildIsNotNull(builder, masked, "");
}

static void store_request(struct machine *machine, LLVMValueRef wait, unsigned kind,
                          unsigned site) {
  struct build *build = machine->build;
  for (unsigned i = 0; i < REQUEST_FIELDS; i++)
    LLVMBuildStore(build->builder,
                   wait ? LLVMGetOperand(wait, i) : ir_integer(build, 32, i ? 0 : kind),
                   machine->request[i]);
  LLVMBuildStore(build->builder, ir_integer(build, 32, site), machine->request[REQUEST_FIELDS]);
}

static void suspend_at(struct machine *machine, LLVMValueRef call) {
  struct build *build = machine->build;
  LLVMBasicBlockRef before = LLVMGetInstructionParent(call), after = bridge_split_block(call);
  ir_at_end(build, before);
  store_request(machine, LLVMGetNumArgOperands(call) ? call : NULL, WAIT_FOR_BLOCK,
                ++machine->sites);
  LLVMBuildBr(build->builder, machine->round);
  LLVMAddCase(machine->dispatch, ir_integer(build, 32, machine->sites), after);
  LLVMBuilderRef builder = ir_before(build, call);
  ir_replace(call, LLVMBuildTrunc(builder, load(machine, machine->answer),
                                  LLVMInt32TypeInContext(build->context), ""));
}

// A thread that is done stays in the loop, with a request of zeros, until all are.
static void finish_at(struct machine *machine, LLVMValueRef exit) {
  ir_before(machine->build, exit);
  store_request(machine, NULL, 0, 0);
  LLVMBuildBr(machine->build->builder, machine->round);
  ir_replace(exit, NULL);
}

static void fill_round(struct machine *machine, LLVMBasicBlockRef head, LLVMBasicBlockRef done) {
  struct build *build = machine->build;
  LLVMBuilderRef builder = ir_at_end(build, machine->round);
  LLVMValueRef fields[COUNT(machine->request)];
  for (size_t i = 0; i < COUNT(fields); i++)
    fields[i] = load(machine, machine->request[i]);
  LLVMBuildStore(builder,
                 call_named(build, "__devk_round", LLVMInt64TypeInContext(build->context), fields,
                            COUNT(fields)),
                 machine->answer);
  LLVMBuildCondBr(builder, answer_has(machine, ALL_DONE_BIT), done, head);
  LLVMBuildRetVoid(ir_at_end(build, done));
}

// Moves the fixed stack slots in front of it, so that they stay in the first block.
static LLVMValueRef first_operation(struct build *build, LLVMValueRef kernel) {
  LLVMValueRef first = NULL;
  EACH_OF(item, ir_first_instruction(kernel), LLVMGetNextInstruction) {
    if (!first && !LLVMIsAAllocaInst(item)) {
      first = item;
    } else if (first && LLVMIsAAllocaInst(item) && !ir_is_dynamic_alloca(item)) {
      LLVMInstructionRemoveFromParent(item);
      LLVMInsertIntoBuilder(ir_before(build, first), item);
    }
  }
  return first;
}

static void build_loop(struct machine *machine) {
  struct build *build = machine->build;
  LLVMValueRef first = first_operation(build, machine->kernel);
  LLVMBasicBlockRef entry = LLVMGetInstructionParent(first), body = bridge_split_block(first);
  LLVMBasicBlockRef head = ir_block_before(build, body), resume = ir_block_before(build, body);
  machine->round = ir_block_before(build, body);
  LLVMBuilderRef builder = ir_at_end(build, entry);
  store_request(machine, NULL, 0, 0);
  LLVMBuildStore(builder, ir_integer(build, 64, 1ULL << GO_ON_BIT), machine->answer);
  LLVMBuildBr(builder, head);
  ir_at_end(build, head);
  LLVMBuildCondBr(builder, answer_has(machine, GO_ON_BIT), resume, machine->round);
  ir_at_end(build, resume);
  machine->dispatch =
      LLVMBuildSwitch(builder, load(machine, machine->request[REQUEST_FIELDS]), body, 0);
  fill_round(machine, head, ir_block_before(build, body));
}

static void run_in_rounds(struct build *build, LLVMValueRef kernel, value_list waits) {
  struct machine machine = {.build = build, .kernel = kernel};
  value_list exits = {0};
  for (size_t i = 0; i < COUNT(machine.request); i++)
    machine.request[i] = ir_stack_slot(build, kernel, LLVMInt32TypeInContext(build->context), 1);
  machine.answer = ir_stack_slot(build, kernel, LLVMInt64TypeInContext(build->context), 1);
  EACH_INSTRUCTION(instruction, kernel) {
    if (LLVMIsAReturnInst(instruction) || LLVMIsAUnreachableInst(instruction))
      PUSH(build->arena, &exits, instruction);
    else if (ir_calls(instruction, "llvm.lifetime."))
      ir_replace(instruction, NULL);
  }
  build_loop(&machine);
  EACH(wait, waits) {
    suspend_at(&machine, *wait);
  }
  EACH(exit, exits) {
    finish_at(&machine, *exit);
  }
  // Values now reach their uses through the head of the loop.
  bridge_repair_dominance(kernel);
}

static void meet_in_place(struct build *build, LLVMValueRef function, const char *meet) {
  EACH_INSTRUCTION(wait, function) {
    if (!ir_calls(wait, WAIT_FUNCTION))
      continue;
    LLVMValueRef fields[REQUEST_FIELDS];
    for (unsigned i = 0; i < REQUEST_FIELDS; i++)
      fields[i] = LLVMGetOperand(wait, i);
    ir_before(build, wait);
    ir_replace(wait, call_named(build, meet, LLVMTypeOf(wait), fields, REQUEST_FIELDS));
  }
}

// The kernel chooses once, as a choice at each wait takes some drivers exponential time to build.
static void add_sub_group_form(struct build *build, LLVMValueRef kernel) {
  LLVMValueRef form = bridge_clone_function(kernel), first = first_operation(build, kernel);
  ir_unmark_entry(form);
  LLVMSetLinkage(form, LLVMInternalLinkage);
  LLVMSetFunctionCallConv(form, build->target->function_convention);
  meet_in_place(build, form, "__devk_meet_in_sub_group");
  LLVMBasicBlockRef entry = LLVMGetInstructionParent(first), emulated = bridge_split_block(first);
  LLVMBasicBlockRef native = ir_block_before(build, emulated);
  LLVMBuilderRef builder = ir_at_end(build, entry);
  LLVMValueRef fits = call_named(build, "__devk_sub_groups_hold_warps",
                                 LLVMInt1TypeInContext(build->context), NULL, 0);
  LLVMBuildCondBr(builder, fits, native, emulated);
  LLVMValueRef *arguments = NEW(build->arena, LLVMValueRef, LLVMCountParams(kernel));
  LLVMGetParams(kernel, arguments);
  ir_at_end(build, native);
  ir_call(build, form, arguments, LLVMCountParams(kernel));
  LLVMBuildRetVoid(builder);
}

void schedule_in_rounds(struct build *build, const char *barrier, const char *thread_id,
                        bool tries_sub_groups) {
  bool has_loop = false;
  EACH_FUNCTION(function, build->module) {
    value_list waits = {0};
    bool has_wait = false;
    EACH_INSTRUCTION(instruction, function) {
      has_wait |= ir_calls(instruction, WAIT_FUNCTION);
      if (ir_calls(instruction, WAIT_FUNCTION) || ir_calls(instruction, barrier))
        PUSH(build->arena, &waits, instruction);
    }
    if (!waits.count || !ir_entry(build, function))
      continue;
    if (may_split_barrier(build, function, barrier, thread_id)) {
      run_in_rounds(build, function, waits);
      has_loop = true;
    } else if (has_wait) {
      if (tries_sub_groups)
        add_sub_group_form(build, function);
      meet_in_place(build, function, "__devk_meet_in_memory");
    }
  }
  if (has_loop)
    machine_run_passes(build, build->module, "function(mem2reg)");
}

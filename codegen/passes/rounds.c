// For targets whose only way to wait is a barrier that the whole block must reach at one place.
// At a call of __devk_wait a thread posts what it waits for, and the whole block calls the
// library's
// __devk_round, which says who may go on. Where all threads reach each wait together, one round
// answers it. Any other kernel becomes a loop of rounds, in which each runs up to its next wait.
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

static LLVMValueRef call_round(struct build *build, LLVMValueRef *fields) {
  return call_named(build, "__devk_round", LLVMInt64TypeInContext(build->context), fields,
                    REQUEST_FIELDS + 1);
}

static void fill_round(struct machine *machine, LLVMBasicBlockRef head, LLVMBasicBlockRef done) {
  struct build *build = machine->build;
  LLVMBuilderRef builder = ir_at_end(build, machine->round);
  LLVMValueRef fields[COUNT(machine->request)];
  for (size_t i = 0; i < COUNT(fields); i++)
    fields[i] = load(machine, machine->request[i]);
  LLVMBuildStore(builder, call_round(build, fields), machine->answer);
  LLVMBuildCondBr(builder, answer_has(machine, ALL_DONE_BIT), done, head);
  LLVMBuildRetVoid(ir_at_end(build, done));
}

static void build_loop(struct machine *machine) {
  struct build *build = machine->build;
  LLVMValueRef first = ir_first_instruction(machine->kernel);
  while (LLVMIsAAllocaInst(first))
    first = LLVMGetNextInstruction(first);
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

static void meet_in_place(struct build *build, LLVMValueRef kernel, value_list waits,
                          bool tries_sub_groups) {
  LLVMTypeRef word = LLVMInt32TypeInContext(build->context);
  LLVMValueRef arguments[REQUEST_FIELDS + 1];
  ir_at_start(build, kernel);
  arguments[REQUEST_FIELDS] = tries_sub_groups
                                  ? call_named(build, "__devk_sub_groups_hold_warps", word, NULL, 0)
                                  : ir_integer(build, 32, 0);
  EACH(wait, waits) {
    if (!ir_calls(*wait, WAIT_FUNCTION))
      continue;
    for (unsigned i = 0; i < REQUEST_FIELDS; i++)
      arguments[i] = LLVMGetOperand(*wait, i);
    LLVMBuilderRef builder = ir_before(build, *wait);
    LLVMValueRef answer = tries_sub_groups
                              ? call_named(build, "__devk_meet", word, arguments, COUNT(arguments))
                              : call_round(build, arguments);
    ir_replace(*wait, LLVMBuildTrunc(builder, answer, word, ""));
  }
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
      meet_in_place(build, function, waits, tries_sub_groups);
    }
  }
  if (has_loop)
    machine_run_passes(build, build->module, "function(mem2reg)");
}

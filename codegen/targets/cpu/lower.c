// Replaces what only a GPU has (special registers, shared memory, traps, threads that make progress
// by themselves) with what the runtime gives.
#include "codegen/bridge/bridge.h"
#include "codegen/targets/cpu/cpu.h"

#include <string.h>

void lower_traps(struct build *build, LLVMValueRef function) {
  EACH_INSTRUCTION(instruction, function) {
    if (!ir_calls(instruction, "llvm.trap") && !ir_calls(instruction, "llvm.ubsantrap"))
      continue;
    ir_before(build, instruction);
    LLVMValueRef arguments[] = {cpu_thread(build), LLVMConstNull(cpu_pointer_type(build))};
    cpu_call(build, "trap", NULL, arguments, COUNT(arguments));
    ir_replace(instruction, NULL);
  }
}

// Each function finds the variable once, at its start.
static void move_to_offset(struct build *build, LLVMValueRef variable, size_t offset) {
  struct map addresses = {0};
  bridge_expand_constant_users(variable);
  while (bridge_has_live_uses(variable)) {
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(variable)), function = ir_function_of(user);
    if (!map_get(&addresses, function)) {
      LLVMBuilderRef builder = ir_at_start(build, function);
      LLVMValueRef base = cpu_call(build, "shared", cpu_pointer_type(build), NULL, 0);
      LLVMValueRef address = cpu_offset(build, base, ir_integer(build, 64, offset));
      map_put(build->arena, &addresses, function,
              LLVMBuildPointerCast(builder, address, LLVMTypeOf(variable), ""));
    }
    for (int i = 0, count = LLVMGetNumOperands(user); i < count; i++)
      if (LLVMGetOperand(user, i) == variable)
        LLVMSetOperand(user, i, map_get(&addresses, function));
  }
  LLVMDeleteGlobal(variable);
}

// The gap lets a check tell one variable's end from the next one's start.
static size_t next_offset(size_t end, size_t align) {
  enum { CACHE_LINE = 64 };
  align = align > CACHE_LINE ? align : CACHE_LINE;
  return (end + align) & -align;
}

// One layout serves all kernels, so that they can share functions. Dynamic memory comes last.
void lower_shared_memory(struct lowering *lowering) {
  enum { DYNAMIC_ALIGNMENT = 1024 };
  struct build *build = lowering->build;
  value_list dynamic = {0};
  size_t end = 0;
  EACH_VARIABLE(variable, build->module) {
    if (ir_space(variable) != build->target->spaces.shared)
      continue;
    if (LLVMIsDeclaration(variable)) {
      PUSH(build->arena, &dynamic, variable);
      continue;
    }
    struct shared_variable placed = {
        kept_source_name(build, variable),
        next_offset(end, LLVMPreferredAlignmentOfGlobal(build->layout, variable)),
        ir_size(build, LLVMGlobalGetValueType(variable))};
    PUSH(build->arena, &lowering->shared, placed);
    move_to_offset(build, variable, placed.offset);
    end = placed.offset + placed.size;
  }
  lowering->dynamic_shared_offset = next_offset(end, DYNAMIC_ALIGNMENT);
  EACH(variable, dynamic) {
    move_to_offset(build, *variable, lowering->dynamic_shared_offset);
  }
}

// A kernel has its place in parameters; any other function asks the runtime.
struct origin {
  struct build *build;
  LLVMValueRef function, self, block;
};

static void find_origin(struct origin *origin) {
  struct build *build = origin->build;
  if (ir_entry(build, origin->function)) {
    origin->block = LLVMGetParam(origin->function, BLOCK_PARAMETER);
    return;
  }
  ir_at_start(build, origin->function);
  origin->self = cpu_call(build, "self", cpu_pointer_type(build), NULL, 0);
  origin->block = cpu_load_field(build, origin->self, offsetof(struct cpu_thread, block),
                                 cpu_pointer_type(build));
}

static LLVMValueRef load_axis(struct build *build, LLVMValueRef base, size_t offset, int axis) {
  return cpu_load_field(build, base, offset + axis * sizeof(unsigned), cpu_word_type(build));
}

static LLVMValueRef thread_id(const struct origin *origin, int axis) {
  return origin->self
             ? load_axis(origin->build, origin->self, offsetof(struct cpu_thread, id), axis)
             : LLVMGetParam(origin->function, X_PARAMETER + axis);
}

static LLVMValueRef flat_id(const struct origin *origin) {
  struct build *build = origin->build;
  LLVMValueRef id = thread_id(origin, 2);
  for (int axis = 1; axis >= 0; axis--) {
    LLVMValueRef size = load_axis(build, origin->block, offsetof(struct cpu_block, size), axis);
    id = LLVMBuildMul(build->builder, id, size, "");
    id = LLVMBuildAdd(build->builder, id, thread_id(origin, axis), "");
  }
  return id;
}

LLVMValueRef kernel_thread(struct build *build, LLVMValueRef kernel) {
  return flat_id(&(struct origin){build, kernel, NULL, LLVMGetParam(kernel, BLOCK_PARAMETER)});
}

static LLVMValueRef place_value(const struct origin *origin, const char *name) {
  struct build *build = origin->build;
  if (equals(name, "shared"))
    return cpu_load_field(build, origin->block, offsetof(struct cpu_block, shared),
                          cpu_pointer_type(build));
  if (equals(name, "thread"))
    return flat_id(origin);
  if (equals(name, "lane"))
    return LLVMBuildAnd(build->builder, flat_id(origin), ir_integer(build, 32, CPU_WARP - 1), "");
  int axis = name[strlen(name) - 1] - 'x';
  if (starts_with(name, "thread"))
    return thread_id(origin, axis);
  size_t field = starts_with(name, "block")  ? offsetof(struct cpu_block, id)
                 : starts_with(name, "size") ? offsetof(struct cpu_block, size)
                                             : offsetof(struct cpu_block, grid);
  return load_axis(build, origin->block, field, axis);
}

void lower_places(struct build *build, LLVMValueRef function) {
  struct origin origin = {.build = build, .function = function};
  EACH_INSTRUCTION(instruction, function) {
    const char *name = cpu_callee(instruction);
    if (!name || !has_word(CPU_PLACES, ir_name(LLVMGetCalledValue(instruction))) ||
        equals(name, VECTOR_LANE))
      continue;
    if (!origin.block)
      find_origin(&origin);
    ir_before(build, instruction);
    ir_replace(instruction, place_value(&origin, name));
  }
}

void yield_after_polls(struct build *build, LLVMValueRef function) {
  value_list polls = polls_in(build, function);
  EACH(poll, polls) {
    ir_before(build, LLVMGetNextInstruction(*poll));
    cpu_call(build, "yield", NULL, NULL, 0);
  }
}

void lower_services(struct build *build, LLVMValueRef table) {
#define SERVICE(result, name, ...) {CPU_PREFIX #name, offsetof(struct cpu_module, services.name)},
  static const struct service {
    const char *name;
    size_t offset;
  } services[] = {CPU_SERVICES(SERVICE)};
  for (size_t i = 0; i < COUNT(services); i++) {
    value_list calls = ir_calls_of(build, services[i].name);
    EACH(call, calls) {
      ir_before(build, *call);
      LLVMSetOperand(*call, LLVMGetNumArgOperands(*call),
                     cpu_load_field(build, table, services[i].offset, cpu_pointer_type(build)));
    }
  }
}

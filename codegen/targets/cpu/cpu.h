// The steps that turn a validated module, still written for one GPU thread, into code that runs
// blocks on a processor. support/cpu_abi.h has the contract with the runtime.
#pragma once

#include "codegen/ir.h"
#include "support/cpu_abi.h"

// The functions that say where a thread is; device/targets/cpu.c declares them.
#define CPU_AXES(name) CPU_PREFIX name "_x " CPU_PREFIX name "_y " CPU_PREFIX name "_z "
#define CPU_PLACES                                                                                 \
  CPU_AXES("thread")                                                                               \
  CPU_AXES("block")                                                                                \
  CPU_AXES("size") CPU_AXES("grid") CPU_PREFIX "thread " CPU_PREFIX "lane " CPU_PREFIX "shared"

// The parameters of a kernel once it has the signature of cpu_code.run.
enum { BLOCK_PARAMETER, X_PARAMETER };

// What a kernel does, itself or in the functions that it reaches.
struct habits {
  bool has_barrier, has_warp_operation, knows_lane;
  bool may_spin;            // it may wait for another thread by polling memory
  bool helpers_know_thread; // some other function asks which thread or block it runs in, or waits
  bool needs_own_stack;     // it takes stack by a run-time size, or ends a thread by a call
  size_t shared_bytes;
};

struct compiled_form {
  LLVMValueRef function; // null if the kernel lacks this form
  unsigned lanes;
  bool needs_fibers;
};

struct compiled_kernel {
  const struct entry *entry;
  struct habits habits;
  devk_kernel signature; // only the parameters' sizes and offsets
  struct compiled_form scalar, vector;
};

struct shared_variable {
  const char *name;
  size_t offset, size;
};

struct lowering {
  struct build *build;
  unsigned level; // of x86-64
  LIST(struct compiled_kernel) kernels;
  LIST(struct shared_variable) shared;
  size_t dynamic_shared_offset;
};

// calls.c
LLVMTypeRef cpu_pointer_type(struct build *build);
// Calls CPU_PREFIX `name` at the builder's place. A null `result` is void.
LLVMValueRef cpu_call(struct build *build, const char *name, LLVMTypeRef result,
                      LLVMValueRef *arguments, unsigned count);
// What follows CPU_PREFIX in the name of the function that the instruction calls, or null.
const char *cpu_callee(LLVMValueRef instruction);
LLVMValueRef cpu_load_field(struct build *build, LLVMValueRef base, size_t offset,
                            LLVMTypeRef type);
// A constant struct cpu_site for the instruction's source line.
LLVMValueRef cpu_site(struct build *build, LLVMValueRef instruction, size_t order, size_t phase);
bool cpu_is_site(LLVMValueRef variable);
// Gives a site to the call if it takes one and has none yet.
void cpu_fill_site(struct build *build, LLVMValueRef instruction, size_t order, size_t phase);
void cpu_run_passes(struct build *build, LLVMValueRef function, const char *passes);

// habits.c
struct habits survey_kernel(struct build *build, LLVMValueRef kernel);
// The accesses by which a function may be waiting for another thread.
value_list polls_in(struct build *build, LLVMValueRef function);

// lower.c, in the order of use.
void lower_traps(struct build *build, LLVMValueRef function);
void lower_shared_memory(struct lowering *lowering);
// Thread and block numbers become parameters or loads. A vector has its own use for the lane.
void lower_places(struct build *build, LLVMValueRef function, bool keep_lane);
void yield_after_polls(struct build *build, LLVMValueRef function);
void lower_services(struct build *build, LLVMValueRef table);

// entry.c
// Leaves the fixed stack slots alone in the entry block, which then lacks a terminator, and returns
// the block that has the rest.
LLVMBasicBlockRef split_entry(struct build *build, LLVMValueRef function);
// Gives the kernel the signature of cpu_code.run, for one thread.
struct compiled_kernel take_arguments_from_block(struct build *build, LLVMValueRef kernel);
// Makes a function that runs `lanes` threads run all those of the block.
void loop_over_block(struct build *build, LLVMValueRef function, unsigned lanes);

// tables.c: the variable that the runtime looks up.
LLVMValueRef add_module_table(const struct lowering *lowering);

// The steps that turn a validated module, still written for one GPU thread, into code that runs
// blocks on a processor. support/cpu_abi.h has the contract with the runtime.
#pragma once

#include "codegen/ir.h"
#include "support/cpu_abi.h"

// While a kernel is being made a vector, a call of this stands for the thread's lane in it.
#define VECTOR_LANE "vector_lane"

#define CPU_TIDY "early-cse,instcombine<no-verify-fixpoint>,simplifycfg"

// The functions that say where a thread is; device/targets/cpu.c declares them.
#define CPU_AXES(name) CPU_PREFIX name "_x " CPU_PREFIX name "_y " CPU_PREFIX name "_z "
#define CPU_PLACES                                                                                 \
  CPU_AXES("thread")                                                                               \
  CPU_AXES("block")                                                                                \
  CPU_AXES("size")                                                                                 \
  CPU_AXES("grid")                                                                                 \
  CPU_PREFIX "thread " CPU_PREFIX "lane " CPU_PREFIX "shared " CPU_PREFIX VECTOR_LANE

// The parameters of a kernel once it has the signature of cpu_code.run.
enum { BLOCK_PARAMETER, FRAMES_PARAMETER, X_PARAMETER };

// The operands of the services that the compiler looks into.
enum {
  ACCESS_THREAD,
  ACCESS_LANES,
  ACCESS_ADDRESS,
  ACCESS_STRIDE,
  ACCESS_SIZE,
  ACCESS_ORIGIN,
  ACCESS_SITE
};
enum { WARP_OPERATION, WARP_MASK, WARP_VALUE, WARP_SOURCE, WARP_SITE };

// The fields of a struct cpu_site.
enum { SITE_ORDER, SITE_ACCESS, SITE_ALIGN, SITE_COUNT, SITE_STEP };

// What a kernel does, itself or in the functions that it reaches.
struct habits {
  bool has_barrier, has_warp_operation;
  bool tells_threads_apart; // along a row
  bool may_spin;            // it may wait for another thread by polling memory
  bool helpers_know_thread; // some other function asks which thread or block it runs in, or waits
  bool needs_own_stack;     // it takes stack by a run-time size, or ends a thread by a call
  size_t shared_bytes;
};

struct compiled_form {
  LLVMValueRef function; // null if the kernel lacks this form
  unsigned lanes;
  bool needs_fibers;
  size_t frame_bytes;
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
  size_t dynamic_shared_offset, site_count;
};

// calls.c
LLVMTypeRef cpu_pointer_type(struct build *build);
LLVMTypeRef cpu_word_type(struct build *build);
LLVMValueRef cpu_offset(struct build *build, LLVMValueRef pointer, LLVMValueRef bytes);
LLVMValueRef cpu_generic(struct build *build, LLVMValueRef pointer);
// The thread's flat index in its block.
LLVMValueRef cpu_thread(struct build *build);
// Calls CPU_PREFIX `name` at the builder's place. A null `result` is void.
LLVMValueRef cpu_call(struct build *build, const char *name, LLVMTypeRef result,
                      LLVMValueRef *arguments, unsigned count);
// What follows CPU_PREFIX in the name of the function that the instruction calls, or null.
const char *cpu_callee(LLVMValueRef instruction);
LLVMValueRef cpu_load_field(struct build *build, LLVMValueRef base, size_t offset,
                            LLVMTypeRef type);
void cpu_run_passes(struct build *build, LLVMValueRef function, const char *passes);

// Null for a null slot.
LLVMValueRef cpu_read_slot(struct build *build, LLVMValueRef slot);
bool is_division(LLVMValueRef instruction);

// sites.c
// A variable's name in the source, which outlasts the renaming of its symbol if it was kept.
void keep_source_name(struct build *build, LLVMValueRef variable);
const char *kept_source_name(struct build *build, LLVMValueRef variable);
// Whether the debug scope, which may be null, lies in devk's library or headers.
bool is_library_code(struct build *build, LLVMMetadataRef scope);
// A constant struct cpu_site for the instruction's line in the user's source.
LLVMValueRef cpu_site(struct build *build, LLVMValueRef instruction, unsigned access,
                      unsigned align);
LLVMValueRef repeated_site(struct build *build, LLVMValueRef site, unsigned count, unsigned step);
unsigned site_field(LLVMValueRef site, unsigned field);
bool cpu_is_site(LLVMValueRef variable);
// Gives a site to each call that takes one and has none yet.
void fill_sites(struct build *build, LLVMValueRef function);
// Sets the order of every site, and returns their number.
size_t number_sites(struct build *build);

// flow.c
// Adds to the set the blocks that control can go on to from `start`, short of those that `stops`
// holds for, which are added but not left. `stops` may be null.
void blocks_after(struct build *build, LLVMBasicBlockRef start, bool (*stops)(LLVMBasicBlockRef),
                  struct map *set);
bool is_in_cycle(struct build *build, LLVMBasicBlockRef block);
// Whether the block does anything that another thread or the host could notice.
bool has_effect(LLVMBasicBlockRef block);
// Whether the block calls CPU_PREFIX `name`.
bool block_calls(LLVMBasicBlockRef block, const char *name);

// checks.c: --check's calls. They go in before optimization, which may assume that no check fails.
void add_checks(struct build *build);
// check_series.c and check_objects.c: these follow optimization, when most is known and least is
// left.
void merge_checks(struct build *build, LLVMValueRef function);
void find_origins(struct build *build, LLVMValueRef function);
void track_stack(struct build *build, LLVMValueRef function);

// habits.c
struct habits survey_kernel(struct build *build, LLVMValueRef kernel);
// The accesses by which a function may be waiting for another thread.
value_list polls_in(struct build *build, LLVMValueRef function);

// lower.c, in the order of use.
void lower_traps(struct build *build, LLVMValueRef function);
void lower_shared_memory(struct lowering *lowering);
// Thread and block numbers become parameters or loads.
void lower_places(struct build *build, LLVMValueRef function);
// The flat index of the thread that a kernel's parameters name.
LLVMValueRef kernel_thread(struct build *build, LLVMValueRef kernel);
void yield_after_polls(struct build *build, LLVMValueRef function);
void lower_services(struct build *build, LLVMValueRef table);

// entry.c
// Leaves the fixed stack slots alone in the entry block, which then lacks a terminator, and returns
// the block that has the rest.
LLVMBasicBlockRef split_entry(struct build *build, LLVMValueRef function);
// Gives the kernel the signature of cpu_code.run, for one thread.
struct compiled_kernel take_arguments_from_block(struct build *build, LLVMValueRef kernel);
// Code that runs from `first` to the end of `last`.
struct nest {
  LLVMBasicBlockRef first, last;
};
// Makes a function that runs one unit, from `body` on, run all those of the block. Its entry block
// has no terminator yet.
struct nest loop_over_block(struct build *build, struct compiled_form form, LLVMBasicBlockRef body);

// vector.c: all zeros if the kernel can have none.
struct compiled_form make_vector_form(const struct lowering *lowering,
                                      const struct compiled_kernel *kernel);

// barriers.c: in place of loop_over_block, for a kernel that has all its barriers in its own body.
bool can_split_at_barriers(LLVMValueRef function);
void split_at_barriers(struct build *build, struct compiled_form *form);

// tables.c: the variable that the runtime looks up.
LLVMValueRef add_module_table(const struct lowering *lowering);

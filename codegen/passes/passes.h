// The passes, in the order of pipeline.c. Each file says what its pass needs and ensures.
#pragma once

#include "codegen/ir.h"

void read_annotations(struct build *build);
void resolve_aliases(struct build *build);
void lower_computed_gotos(struct build *build);
void separate_entries(struct build *build);
void run_constructors(struct build *build);
void prune(struct build *build);
void choose_heap(struct build *build);
void use_plain_operations(struct build *build);
void place_variables(struct build *build);
void place_local_parameters(struct build *build);
void normalize_signatures(struct build *build);
void bind_parameters(struct build *build);
void place_kernel_parameters(struct build *build);
void set_conventions(struct build *build);
void simplify(struct build *build);
void lock_wide_atomics(struct build *build);
void link_library(struct build *build);
void match_struct_results(struct build *build);
void lower_varargs(struct build *build);
void measure_shared(struct build *build);
void optimize(struct build *build);
void record_bindings(struct build *build);
void legalize_initializers(struct build *build);
void legalize_atomics(struct build *build);
void drop_hints(struct build *build);
void freeze_null_origins(struct build *build);
void avoid_backend_bugs(struct build *build);
void validate(struct build *build);
void legalize_names(struct build *build);

// names.c: gives each entry the symbol that it will be emitted under.
void choose_kernel_symbols(struct build *build);
bool is_legal_name(struct build *build, const char *name, bool is_kernel);
// Frees the name of a global, which gets it back in the end if it is still free or the host needs
// it.
void set_aside(struct build *build, LLVMValueRef global);

// library_calls.c: turns operations that the target lacks into calls of library functions.
void call_library(struct build *build);
// The C name of a math intrinsic that the target lacks, or null.
const char *lacking_intrinsic(struct build *build, LLVMValueRef function);
// Calls a library function of at most five parameters, at the builder's place.
LLVMValueRef call_named(struct build *build, const char *name, LLVMTypeRef result,
                        LLVMValueRef *arguments, unsigned count);

// atomics.c: builds what an atomic instruction does out of plain loads and stores.
LLVMValueRef plain_access(LLVMBuilderRef builder, LLVMValueRef atomic);
// wide_atomics.c
bool is_lock_free(const struct build *build, LLVMValueRef atomic);

// For a target's hooks to call. Each file says which kind of target needs it.
void pass_arguments_in_buffers(struct build *build);
void lower_indirect_calls(struct build *build);
void keep_atomics_to_words(struct build *build);
void widen_narrow_floats(struct build *build);
void expand_to_basic_operations(struct build *build);
void make_loops_reducible(struct build *build);
// exits.c
#define END_FUNCTION "__devk_end_thread"
// Inlines all that leads from a kernel to a call of one of these functions, as far as it can be.
void inline_into_kernels(struct build *build, const char *const *names, size_t count);
// What followed the call stays, unreachable.
void return_at(struct build *build, LLVMValueRef call);
void lower_exits(struct build *build);
// rounds.c and divergence.c: the strings are the names of the target's intrinsics.
#define WAIT_FUNCTION "__devk_wait"
void schedule_in_rounds(struct build *build, const char *barrier, const char *thread_id,
                        bool tries_sub_groups);
bool may_split_barrier(struct build *build, LLVMValueRef kernel, const char *barrier,
                       const char *thread_id);

// library.c: as link_library, and returns whether that added anything.
bool link_missing(struct build *build);

// startup.c: an empty function, which the caller fills and ends with a return. The first thread of
// the first launch runs it while all others wait. Of two, the later made runs first.
LLVMValueRef add_startup_function(struct build *build, const char *name);

// libdevice.c: reads the toolkit's library into build->libdevice, or reports why it cannot.
bool read_libdevice(struct build *build);
// A module that defines this function of it, or null if there is none.
LLVMModuleRef libdevice_piece(struct build *build, const char *name);

// The vector form of a kernel: consecutive threads of a row run as the lanes of a vector, under a
// mask, much as a warp does on a GPU.
//
// The blocks are put in an order in which every loop is contiguous. Lanes that a branch sends
// different ways wait at their targets, and the earliest block that has lanes runs next. A branch
// on which all lanes agree stays a branch, and a value on which they agree stays a scalar.
#pragma once

#include "codegen/targets/cpu/cpu.h"

// How a value differs between the active lanes. It only ever moves down this list.
enum variance { UNSEEN, UNIFORM, LINEAR, VARYING };

struct shape {
  enum variance kind;
  int64_t stride; // from one lane to the next; 0 unless LINEAR
};

// UNIFORM has only `scalar`, and VARYING only `wide`. For LINEAR, lane i holds scalar + i * stride
// whenever the flag `exact` is true, which is nearly always: it fails where a number wraps.
struct parts {
  LLVMValueRef scalar, exact, wide;
};

struct vector_value {
  struct shape shape;
  struct parts parts;
  struct parts arriving; // for a phi, stack slots that the edges fill
};

// A block of the kernel, in its place in the order.
struct step {
  LLVMBasicBlockRef original, guard, body;
  bool *waiting;         // for each step, whether lanes may wait there while this one runs
  unsigned depth;        // in loops
  bool is_guarded;       // its turn may come when it has no lanes
  bool is_join;          // its lanes may arrive at different times
  LLVMValueRef arrivals; // a stack slot for the mask of those that wait here
};

struct vectorizer {
  struct build *build;
  LLVMValueRef function;
  unsigned lanes, level;
  LIST(struct step) steps;
  struct map step_of, values;
  value_list scratch; // stack slots with a word for each lane
  LLVMValueRef first_thread;
  LLVMValueRef live, mask; // the lanes that exist, and those that run the current step
};

// vector_order.c
// False if the flow has a loop with two ways in.
bool order_steps(struct vectorizer *vectorizer);
struct step *vector_successor(const struct vectorizer *vectorizer, const struct step *step,
                              unsigned index);
bool diverges(const struct vectorizer *vectorizer, const struct step *step);
// The step whose turn comes once `from` has sent lanes to `one` and `other`. All may be null.
struct step *next_step(const struct vectorizer *vectorizer, const struct step *from,
                       struct step *one, struct step *other);
// Finds every value's shape, and where lanes may wait.
void vector_analyse(struct vectorizer *vectorizer);
// Whether lanes that wait elsewhere could be needed at a barrier or warp operation.
bool may_miss_lanes(const struct vectorizer *vectorizer);

// vector_shapes.c
struct shape lane_shape(const struct vectorizer *vectorizer, LLVMValueRef value);
// Returns whether the shape changed.
bool update_shape(struct vectorizer *vectorizer, const struct step *step, LLVMValueRef instruction);
size_t slot_stride(struct build *build, LLVMValueRef slot);
// Sets `scalar` and `exact` for a LINEAR instruction.
void emit_linear(struct vectorizer *vectorizer, LLVMValueRef instruction, struct parts *parts);

// vector_values.c. A type with members, which have none themselves, becomes a struct of vectors.
bool can_widen(LLVMTypeRef type);
// Whether a vector of the type lies in memory as an array of it does.
bool is_plain(LLVMTypeRef type);
LLVMTypeRef wide_type(const struct vectorizer *vectorizer, LLVMTypeRef type);
LLVMValueRef vector_splat(const struct vectorizer *vectorizer, LLVMValueRef scalar);
// 0, step, 2 * step and so on.
LLVMValueRef lane_numbers(const struct vectorizer *vectorizer, unsigned bits, size_t step);
LLVMValueRef vector_blend(const struct vectorizer *vectorizer, LLVMValueRef condition,
                          LLVMValueRef chosen, LLVMValueRef otherwise);
// A mask as a word.
LLVMValueRef mask_bits(const struct vectorizer *vectorizer, LLVMValueRef mask);
// The active lanes for which a wide condition holds.
LLVMValueRef lanes_where(const struct vectorizer *vectorizer, LLVMValueRef condition);
// The new values that stand for one of the original kernel.
struct parts lane_parts(const struct vectorizer *vectorizer, LLVMValueRef value);
LLVMValueRef scalar_of(const struct vectorizer *vectorizer, LLVMValueRef value);
LLVMValueRef wide_of(const struct vectorizer *vectorizer, LLVMValueRef value);
LLVMBasicBlockRef vector_block(const struct vectorizer *vectorizer);
// A copy of the instruction that runs once, on the `scalar` of each operand.
LLVMValueRef emit_once(const struct vectorizer *vectorizer, LLVMValueRef instruction);
// What serves any instruction: a loop over the active lanes.
LLVMValueRef emit_per_lane(struct vectorizer *vectorizer, LLVMValueRef instruction);

// vector_operations.c
// The same operation on other operands, and with no promise that it does not overflow.
LLVMValueRef vector_rebuild(const struct vectorizer *vectorizer, LLVMValueRef instruction,
                            LLVMValueRef *operands);
void widen_instruction(struct vectorizer *vectorizer, LLVMValueRef instruction);

// vector_cost.c
bool is_worth_widening(const struct vectorizer *vectorizer);

// vector_flow.c
void emit_steps(struct vectorizer *vectorizer);

// vector_memory.c
// Whether the pointer is into the stack or shared memory.
bool is_in_cache(const struct vectorizer *vectorizer, LLVMValueRef pointer);
LLVMValueRef widen_access(struct vectorizer *vectorizer, LLVMValueRef access);
// For a call of the checks "access" and "pass".
LLVMValueRef widen_check(struct vectorizer *vectorizer, LLVMValueRef call);

// vector_warps.c
enum variance warp_variance(const struct vectorizer *vectorizer, LLVMValueRef call);
LLVMValueRef widen_warp_operation(struct vectorizer *vectorizer, LLVMValueRef call);
LLVMValueRef widen_barrier(const struct vectorizer *vectorizer, LLVMValueRef call);

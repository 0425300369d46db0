// The order in which a vector runs the blocks, and where its lanes may be waiting at each.
// Needs: one return, no switch, and loops in LLVM's simplified and closed forms.
#include "codegen/targets/cpu/vector.h"

struct loop {
  struct loop *outer;
  LLVMBasicBlockRef header, latch;
};

struct ordering {
  struct arena *arena;
  block_list forward, placed;
  struct map innermost;
};

static LLVMValueRef exit_of(LLVMBasicBlockRef block) { return LLVMGetBasicBlockTerminator(block); }

static bool jumps_to(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  for (unsigned i = 0; i < LLVMGetNumSuccessors(exit_of(from)); i++)
    if (LLVMGetSuccessor(exit_of(from), i) == to)
      return true;
  return false;
}

// Walks back from the latch. Reaching the entry means that the header can be bypassed.
static bool claim_body(struct ordering *ordering, struct loop *loop) {
  block_list work = {0};
  map_put(ordering->arena, &ordering->innermost, loop->header, loop);
  PUSH(ordering->arena, &work, loop->latch);
  while (work.count) {
    LLVMBasicBlockRef block = work.items[--work.count];
    if (block == ordering->forward.items[0])
      return false;
    if (map_get(&ordering->innermost, block) == loop)
      continue;
    map_put(ordering->arena, &ordering->innermost, block, loop);
    EACH_OF(use, LLVMGetFirstUse(LLVMBasicBlockAsValue(block)), LLVMGetNextUse) {
      PUSH(ordering->arena, &work, LLVMGetInstructionParent(LLVMGetUser(use)));
    }
  }
  return true;
}

// Outer loops come first, so that inner ones take their blocks from them.
static bool find_loops(struct ordering *ordering) {
  EACH(header, ordering->forward) {
    struct loop *loop = NULL;
    for (LLVMBasicBlockRef *latch = header;
         latch < ordering->forward.items + ordering->forward.count; latch++) {
      if (!jumps_to(*latch, *header))
        continue;
      if (loop)
        return false;
      loop = NEW(ordering->arena, struct loop, 1);
      *loop = (struct loop){map_get(&ordering->innermost, *header), *header, *latch};
      if (!claim_body(ordering, loop))
        return false;
    }
  }
  return true;
}

// With the latch last, no lane is still inside a loop when it goes round.
static bool place_loop(struct ordering *ordering, const struct loop *loop) {
  EACH(block, ordering->forward) {
    const struct loop *own = map_get(&ordering->innermost, *block);
    if (own == loop)
      PUSH(ordering->arena, &ordering->placed, *block);
    else if (own && own->header == *block && own->outer == loop && !place_loop(ordering, own))
      return false;
  }
  return !loop || (map_get(&ordering->innermost, loop->latch) == loop && ordering->placed.items &&
                   ordering->placed.items[ordering->placed.count - 1] == loop->latch);
}

static void add_step(struct vectorizer *vectorizer, LLVMBasicBlockRef block, size_t count) {
  struct arena *arena = vectorizer->build->arena;
  PUSH(arena, &vectorizer->steps,
       (struct step){.original = block, .waiting = NEW(arena, bool, count)});
}

static bool is_last_way_to(const block_list *placed, const LLVMBasicBlockRef *from,
                           LLVMBasicBlockRef to) {
  for (const LLVMBasicBlockRef *later = from + 1; later < placed->items + placed->count; later++)
    if (jumps_to(*later, to))
      return false;
  return true;
}

// A failed assertion runs as soon as it can. The return runs last, so no lane ends before another.
static void add_steps(struct vectorizer *vectorizer, const block_list *placed) {
  EACH(block, *placed) {
    LLVMValueRef exit = exit_of(*block);
    if (LLVMIsABranchInst(exit) || block == placed->items)
      add_step(vectorizer, *block, placed->count);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(exit); i++) {
      LLVMBasicBlockRef next = LLVMGetSuccessor(exit, i);
      if (LLVMIsAUnreachableInst(exit_of(next)) && is_last_way_to(placed, block, next) &&
          (!i || next != LLVMGetSuccessor(exit, 0)))
        add_step(vectorizer, next, placed->count);
    }
  }
  EACH(block, *placed) {
    if (LLVMIsAReturnInst(exit_of(*block)) && block != placed->items)
      add_step(vectorizer, *block, placed->count);
  }
}

bool order_steps(struct vectorizer *vectorizer) {
  struct build *build = vectorizer->build;
  struct ordering ordering = {.arena = build->arena,
                              .forward = ir_reverse_postorder(build, vectorizer->function)};
  if (!find_loops(&ordering) || !place_loop(&ordering, NULL))
    return false;
  add_steps(vectorizer, &ordering.placed);
  EACH(step, vectorizer->steps) {
    map_put(build->arena, &vectorizer->step_of, step->original, step);
    for (const struct loop *loop = map_get(&ordering.innermost, step->original); loop;
         loop = loop->outer)
      step->depth++;
  }
  return vectorizer->steps.count == LLVMCountBasicBlocks(vectorizer->function);
}

struct step *vector_successor(const struct vectorizer *vectorizer, const struct step *step,
                              unsigned index) {
  return map_get(&vectorizer->step_of, LLVMGetSuccessor(exit_of(step->original), index));
}

bool diverges(const struct vectorizer *vectorizer, const struct step *step) {
  LLVMValueRef exit = exit_of(step->original);
  return LLVMGetNumSuccessors(exit) == 2 &&
         lane_shape(vectorizer, LLVMGetCondition(exit)).kind > UNIFORM;
}

struct step *next_step(const struct vectorizer *vectorizer, const struct step *from,
                       struct step *one, struct step *other) {
  EACH(step, vectorizer->steps) {
    if (step == one || step == other || from->waiting[step - vectorizer->steps.items])
      return step;
  }
  return NULL;
}

static bool raise_flag(bool *flag, bool value) {
  bool changes = value && !*flag;
  *flag |= value;
  return changes;
}

// Whoever does not get the turn goes on waiting.
static bool hand_over(struct vectorizer *vectorizer, const struct step *from, struct step *one,
                      struct step *other) {
  struct step *next = next_step(vectorizer, from, one, other);
  if (!next)
    return false;
  bool changed = raise_flag(&next->is_guarded, next != one || other);
  EACH(step, vectorizer->steps) {
    ptrdiff_t i = step - vectorizer->steps.items;
    bool is_target = step == one || step == other;
    changed |= raise_flag(&step->is_join, is_target && (from->waiting[i] || one == other));
    changed |= raise_flag(&next->waiting[i], step != next && (is_target || from->waiting[i]));
  }
  return changed;
}

static bool update_step(struct vectorizer *vectorizer, const struct step *step) {
  bool changed = step->is_guarded && hand_over(vectorizer, step, NULL, NULL);
  EACH_OF(instruction, LLVMGetFirstInstruction(step->original), LLVMGetNextInstruction) {
    changed |= update_shape(vectorizer, step, instruction);
  }
  if (diverges(vectorizer, step))
    return hand_over(vectorizer, step, vector_successor(vectorizer, step, 0),
                     vector_successor(vectorizer, step, 1)) ||
           changed;
  for (unsigned i = 0; i < LLVMGetNumSuccessors(exit_of(step->original)); i++)
    changed |= hand_over(vectorizer, step, vector_successor(vectorizer, step, i), NULL);
  return changed;
}

void vector_analyse(struct vectorizer *vectorizer) {
  for (bool changed = true; changed;) {
    changed = false;
    EACH(step, vectorizer->steps) {
      changed |= update_step(vectorizer, step);
    }
  }
}

static bool has_barrier(LLVMBasicBlockRef block) { return block_calls(block, "barrier"); }

static bool has_warp_operation_before_barrier(LLVMBasicBlockRef block) {
  EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    const char *name = cpu_callee(instruction);
    if (equals(name, "warp") || equals(name, "barrier"))
      return equals(name, "warp");
  }
  return false;
}

static bool waiting_lanes_reach(const struct vectorizer *vectorizer, const struct step *from,
                                bool (*test)(LLVMBasicBlockRef)) {
  struct build *build = vectorizer->build;
  struct map ahead = {0};
  EACH(step, vectorizer->steps) {
    if (!from->waiting[step - vectorizer->steps.items])
      continue;
    map_put(build->arena, &ahead, step->original, step);
    if (!has_barrier(step->original))
      blocks_after(build, step->original, has_barrier, &ahead);
  }
  EACH(step, vectorizer->steps) {
    if (map_get(&ahead, step->original) && test(step->original))
      return true;
  }
  return false;
}

// A vector cannot hold some lanes at a barrier while others catch up. It need not, if those have
// nothing left to do; and likewise at a warp operation, if they make none of their own.
bool may_miss_lanes(const struct vectorizer *vectorizer) {
  EACH(step, vectorizer->steps) {
    if (!next_step(vectorizer, step, NULL, NULL))
      continue;
    if ((has_barrier(step->original) && waiting_lanes_reach(vectorizer, step, has_effect)) ||
        (block_calls(step->original, "warp") &&
         waiting_lanes_reach(vectorizer, step, has_warp_operation_before_barrier)))
      return true;
  }
  return false;
}

// Small helpers and anonymous constants may be copied into each part that needs them. Any other
// global ties together the kernels that reach it, and such groups are dealt out by estimated cost.
#include "codegen/partition.h"

#include "codegen/passes/passes.h"
#include "codegen/reach.h"

#include <stdlib.h>

// Weights are in instructions before inlining and unrolling.
enum {
  LOOP_WEIGHT = 15,    // for each phi, the cheapest sign of a loop
  LIBRARY_WEIGHT = 30, // for each call of something not yet linked
  LARGEST_COPY = 600,
  LARGEST_COPIED_DATA = 1024,
  SMALLEST_SPLIT = 200,
  FIRST_STEP = 1500, // from here on, each fourfold weight doubles the parts
};

struct node {
  struct node *leader; // of its group; itself for the leader
  size_t weight;       // with its copies; for a leader, that of the whole group in the end
  bool copyable;
  int part;
};

struct survey {
  struct build *build;
  struct map nodes;
  struct node *current;
  bool tied; // the current node refers to something that cannot be copied
};

static struct node *leader_of(struct node *node) {
  while (node->leader != node)
    node = node->leader = node->leader->leader;
  return node;
}

static bool is_only_called(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsACallInst(user) || use != LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1))
      return false;
  }
  return true;
}

// Each launch has its own shared memory anyway.
static bool may_be_copied(const struct build *build, LLVMValueRef global) {
  if (LLVMIsDeclaration(global))
    return true;
  if (LLVMIsAFunction(global))
    return ir_is_local(global) && is_only_called(global);
  if (!LLVMIsAGlobalVariable(global))
    return false;
  return ir_space(global) == build->target->spaces.shared ||
         (ir_is_local(global) && LLVMIsGlobalConstant(global) &&
          LLVMGetUnnamedAddress(global) == LLVMGlobalUnnamedAddr &&
          ir_size(build, LLVMGlobalGetValueType(global)) <= LARGEST_COPIED_DATA);
}

static struct node *visit(struct survey *survey, LLVMValueRef global);

static void add_reference(void *context, LLVMValueRef global) {
  struct survey *survey = context;
  struct node *other = visit(survey, global);
  if (other->copyable) {
    survey->current->weight += other->weight;
    return;
  }
  leader_of(other)->leader = leader_of(survey->current);
  survey->tied = true;
}

static void scan(struct survey *survey, LLVMValueRef global) {
  if (LLVMIsAGlobalVariable(global) && LLVMGetInitializer(global))
    each_global_in(LLVMGetInitializer(global), add_reference, survey);
  if (!LLVMIsAFunction(global))
    return;
  if ((LLVMIsDeclaration(global) && !ir_is_intrinsic(global)) ||
      lacking_intrinsic(survey->build, global))
    survey->current->weight = LIBRARY_WEIGHT;
  EACH_INSTRUCTION(instruction, global) {
    survey->current->weight += LLVMIsAPHINode(instruction) ? LOOP_WEIGHT : 1;
    for (int i = 0, count = LLVMGetNumOperands(instruction); i < count; i++)
      each_global_in(LLVMGetOperand(instruction, i), add_reference, survey);
  }
}

// A node that is still being visited counts as not copyable, which ties a cycle together.
static struct node *visit(struct survey *survey, LLVMValueRef global) {
  struct node *node = map_get(&survey->nodes, global);
  if (node)
    return node;
  node = NEW(survey->build->arena, struct node, 1);
  node->leader = node;
  map_put(survey->build->arena, &survey->nodes, global, node);
  struct node *outer = survey->current;
  bool outer_tied = survey->tied;
  survey->current = node;
  survey->tied = false;
  scan(survey, global);
  node->copyable =
      !survey->tied && node->weight <= LARGEST_COPY && may_be_copied(survey->build, global);
  survey->current = outer;
  survey->tied = outer_tied;
  return node;
}

typedef LIST(struct node *) node_list;

// Until the groups are dealt out, `part` numbers them, which settles ties in the sort.
static node_list find_groups(struct survey *survey) {
  node_list groups = {0};
  EACH_FUNCTION(function, survey->build->module) {
    visit(survey, function);
  }
  EACH_FUNCTION(function, survey->build->module) {
    struct node *node = visit(survey, function), *leader = leader_of(node);
    if (node != leader)
      leader->weight += node->weight;
    if (ir_entry(survey->build, function) && !leader->part) {
      PUSH(survey->build->arena, &groups, leader);
      leader->part = (int)groups.count;
    }
  }
  return groups;
}

static int heaviest_first(const void *left_item, const void *right_item) {
  const struct node *left = *(struct node *const *)left_item,
                    *right = *(struct node *const *)right_item;
  if (left->weight != right->weight)
    return left->weight > right->weight ? -1 : 1;
  return left->part - right->part;
}

// Every part costs a millisecond or two, so a small module gets few.
static unsigned count_parts(node_list groups) {
  size_t total = 0;
  EACH(group, groups) {
    total += (*group)->weight;
  }
  unsigned count = total < SMALLEST_SPLIT ? 1 : 2;
  for (size_t step = FIRST_STEP; total >= step && count < MOST_PARTS; step *= 4)
    count *= 2;
  return count < groups.count ? count : (unsigned)groups.count;
}

static void deal(node_list groups, unsigned count) {
  size_t loads[MOST_PARTS] = {0};
  qsort((void *)groups.items, groups.count, sizeof *groups.items, heaviest_first);
  EACH(group, groups) {
    unsigned lightest = 0;
    for (unsigned part = 1; part < count; part++)
      lightest = loads[part] < loads[lightest] ? part : lightest;
    loads[lightest] += (*group)->weight;
    (*group)->part = (int)lightest;
  }
}

struct partition partition_module(struct build *build) {
  struct survey survey = {.build = build};
  node_list groups = find_groups(&survey);
  unsigned count = count_parts(groups);
  if (count < 2 || !groups.items)
    return (struct partition){0};
  deal(groups, count);
  LIST(int) parts = {0};
  EACH_FUNCTION(function, build->module) {
    struct node *node = visit(&survey, function);
    PUSH(build->arena, &parts, node->copyable ? -1 : leader_of(node)->part);
  }
  return (struct partition){count, parts.items};
}

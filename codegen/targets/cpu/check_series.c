// --check: one call announces all the reads of a short loop. Without this, a loop of one load and
// one multiply-add for a whole vector would spend nearly all its time on checks.
#include "codegen/bridge/bridge.h"
#include "codegen/targets/cpu/cpu.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MOST_TRIPS = 64, MOST_INSTRUCTIONS = 64 };

static bool is_read(LLVMValueRef call) {
  if (!equals(cpu_callee(call), "access"))
    return false;
  LLVMValueRef site = LLVMGetOperand(call, ACCESS_SITE);
  return LLVMIsAGlobalVariable(site) &&
         !(site_field(site, SITE_ACCESS) & (CPU_WRITES | CPU_ATOMIC));
}

// The first read's call moves in front of the others' loads, so nothing that matters may be
// between.
static bool ends_series(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) && !is_read(instruction) &&
         !ir_is_intrinsic(LLVMGetCalledValue(instruction));
}

static bool is_short_reading_loop(LLVMBasicBlockRef block) {
  LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
  if (!LLVMIsABranchInst(exit) || !LLVMIsConditional(exit) ||
      !LLVMIsAICmpInst(LLVMGetCondition(exit)) ||
      (LLVMGetSuccessor(exit, 0) != block && LLVMGetSuccessor(exit, 1) != block))
    return false;
  LLVMValueRef bound = LLVMGetOperand(LLVMGetCondition(exit), 1);
  size_t count = 0;
  EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    if (ends_series(instruction) || ++count > MOST_INSTRUCTIONS)
      return false;
  }
  return LLVMIsAConstantInt(bound) && LLVMGetIntTypeWidth(LLVMTypeOf(bound)) <= 64 &&
         LLVMConstIntGetZExtValue(bound) - 1 < MOST_TRIPS && block_calls(block, "access");
}

// A loop's identity is a node that holds itself.
static void ask_to_unroll(struct build *build, LLVMBasicBlockRef block) {
  static const char kind[] = "llvm.loop", wish[] = "llvm.loop.unroll.full";
  LLVMContextRef context = build->context;
  LLVMMetadataRef text = LLVMMDStringInContext2(context, wish, strlen(wish));
  LLVMMetadataRef fields[] = {LLVMTemporaryMDNode(context, NULL, 0),
                              LLVMMDNodeInContext2(context, &text, 1)};
  LLVMMetadataRef loop = LLVMMDNodeInContext2(context, fields, COUNT(fields));
  LLVMMetadataReplaceAllUsesWith(fields[0], loop);
  LLVMSetMetadata(LLVMGetBasicBlockTerminator(block),
                  LLVMGetMDKindIDInContext(context, kind, strlen(kind)),
                  LLVMMetadataAsValue(context, loop));
}

struct series {
  LLVMValueRef call, base;
  long long offset, step;
  unsigned count;
};

static bool extend(struct series *series, struct series next) {
  long long step = series->count > 1 ? series->step : next.offset - series->offset;
  if (next.base != series->base || step <= 0 || step > CPU_MAX_SHARED ||
      series->count == MOST_TRIPS || next.offset != series->offset + step * series->count ||
      LLVMGetOperand(next.call, ACCESS_SIZE) != LLVMGetOperand(series->call, ACCESS_SIZE))
    return false;
  series->step = step;
  series->count++;
  return true;
}

static void merge_reads(struct build *build, LLVMBasicBlockRef block) {
  LIST(struct series *) all = {0};
  struct map open = {0};
  EACH_OF(call, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    if (ends_series(call))
      open = (struct map){0};
    if (!is_read(call))
      continue;
    LLVMValueRef site = LLVMGetOperand(call, ACCESS_SITE);
    struct series *series = map_get(&open, site), *own = NEW(build->arena, struct series, 1);
    *own = (struct series){.call = call, .count = 1};
    own->base =
        bridge_strip_offset(build->module, LLVMGetOperand(call, ACCESS_ADDRESS), &own->offset);
    if (series && extend(series, *own)) {
      ir_replace(call, NULL);
    } else {
      map_put(build->arena, &open, site, own);
      PUSH(build->arena, &all, own);
    }
  }
  EACH(series, all) {
    LLVMValueRef call = (*series)->call;
    if ((*series)->count > 1)
      LLVMSetOperand(call, ACCESS_SITE,
                     repeated_site(build, LLVMGetOperand(call, ACCESS_SITE), (*series)->count,
                                   (unsigned)(*series)->step));
  }
}

void merge_checks(struct build *build, LLVMValueRef function) {
  bool unrolls = false;
  EACH_BLOCK(block, function) {
    if (!build->settings->optimization || !is_short_reading_loop(block))
      continue;
    ask_to_unroll(build, block);
    unrolls = true;
  }
  if (unrolls)
    cpu_run_passes(build, function, "loop(loop-unroll-full)," CPU_TIDY);
  EACH_BLOCK(block, function) {
    merge_reads(build, block);
  }
}

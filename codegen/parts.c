// Builds the parts of a module on all cores, and has the target join their code. An LLVM context
// serves one thread, so each part reads its share of the module's bitcode into a context of its
// own. If anything goes wrong in a part, the job is built again whole, which knows how to report
// it.
#include "codegen/bridge/bridge.h"
#include "codegen/partition.h"
#include "codegen/passes/passes.h"
#include "support/task.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <stdatomic.h>
#include <string.h>

struct part {
  struct arena arena;
  struct job job;
  struct build build;
};

struct split {
  const struct build *whole;
  struct partition partition;
  LLVMMemoryBufferRef bitcode;
  struct part *parts;
  atomic_uint next;
};

static void drop_other_parts(struct build *build, const struct partition *partition) {
  const int *part = partition->part_of;
  EACH_FUNCTION(function, build->module) {
    if (*part >= 0 && (unsigned)*part + 1 != build->part) {
      ir_unmark_entry(function);
      bridge_delete_body(function);
    }
    part++;
  }
}

static void build_part(struct build *build, const void *argument) {
  const struct split *split = argument;
  LLVMMemoryBufferRef view = LLVMCreateMemoryBufferWithMemoryRange(
      LLVMGetBufferStart(split->bitcode), LLVMGetBufferSize(split->bitcode), "", false);
  LLVMContextSetDiscardValueNames(build->context, true);
  if (LLVMGetBitcodeModuleInContext2(build->context, view, &build->module))
    return;
  drop_other_parts(build, &split->partition);
  bridge_read_bodies(build->module);
  prune(build);
  run_pipeline(build);
}

static void prepare(struct part *part, const struct build *whole, unsigned number) {
  part->job = (struct job){.arena = &part->arena,
                           .data_folder = whole->job->data_folder,
                           .settings = *whole->settings,
                           .inputs = whole->job->inputs,
                           .lookups.wanted = whole->job->lookups.wanted,
                           .outcome.diagnostics.arena = &part->arena};
  part->build = (struct build){.job = &part->job,
                               .arena = &part->arena,
                               .settings = &part->job.settings,
                               .diagnostics = &part->job.outcome.diagnostics,
                               .target = whole->target,
                               .attempt = whole->attempt,
                               .entries = whole->entries,
                               .next_pass = whole->next_pass,
                               .part = number + 1};
}

static void take_parts(void *argument) {
  struct split *split = argument;
  for (unsigned number; (number = split->next++) < split->partition.count;) {
    prepare(&split->parts[number], split->whole, number);
    run_guarded(&split->parts[number].build, build_part, split);
  }
}

static unsigned count_threads(const struct build *build, unsigned parts) {
  unsigned count = thread_limit(build->settings->jobs);
  return count < parts ? count : parts;
}

static void run_on_threads(struct build *build, struct split *split) {
  static struct task helpers[MOST_PARTS - 1]; // a worker runs one job at a time
  unsigned count = count_threads(build, split->partition.count) - 1;
  for (unsigned i = 0; i < count; i++)
    task_start(&helpers[i], take_parts, split);
  take_parts(split);
  for (unsigned i = 0; i < count; i++)
    task_wait(&helpers[i]);
}

static void absorb(struct build *build, const struct part *part) {
  struct job *job = build->job;
  build->needs_whole |= !build_ok(&part->build);
  job->outcome.worker_spent |= part->job.outcome.worker_spent;
  EACH(path, part->job.outcome.dependencies) {
    PUSH(build->arena, &job->outcome.dependencies, arena_string(build->arena, *path));
  }
  merge_lookups(build->arena, &job->lookups, &part->job.lookups);
}

// Parts keep their symbols apart by a '$' and their number, and rename nothing that the host sees.
static bool has_awkward_name(struct build *build) {
  EACH_VARIABLE(variable, build->module) {
    if (!ir_is_local(variable) &&
        (strchr(ir_name(variable), '$') || !is_legal_name(build, ir_name(variable), false)))
      return true;
  }
  return false;
}

static bool may_split(struct build *build) {
  const struct settings *settings = build->settings;
  size_t assembly;
  LLVMGetModuleInlineAsm(build->module, &assembly);
  bool observed = settings->debug || settings->line_tables || settings->time_passes ||
                  settings->print_after.count || equals(settings->emit, "llvm");
  return build->target->join && build->entries.count > 1 && !build->attempt.whole && !observed &&
         !assembly && !has_awkward_name(build);
}

// What is kept must be in exactly one part, and no kernel says which.
static bool keeps_more(const struct build *build) {
  bool found = false;
  EACH_FUNCTION(function, build->module) {
    found |= map_get(&build->kept, function) != NULL;
  }
  EACH_VARIABLE(variable, build->module) {
    found |= map_get(&build->kept, variable) != NULL;
  }
  return found;
}

void build_in_parts(struct build *build) {
  if (!may_split(build) || keeps_more(build))
    return;
  struct split split = {.whole = build, .partition = partition_module(build)};
  unsigned count = split.partition.count;
  if (count < 2)
    return;
  split.bitcode = LLVMWriteBitcodeToMemoryBuffer(build->module);
  split.parts = NEW(build->arena, struct part, count);
  run_on_threads(build, &split);
  LLVMDisposeMemoryBuffer(split.bitcode);
  struct text codes[MOST_PARTS];
  for (unsigned i = 0; i < count; i++) {
    absorb(build, &split.parts[i]);
    codes[i] = split.parts[i].job.outcome.code;
  }
  if (build_ok(build))
    build->target->join(build, codes, count);
  for (unsigned i = 0; i < count; i++)
    arena_free(&split.parts[i].arena);
  build->next_pass = SIZE_MAX;
}

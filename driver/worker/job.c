// Carries out one job. libclang's list decides what the kernels are, but it takes a while, so code
// generation starts from the functions that the front end saw marked. If the two differ, it starts
// over with libclang's.
#include "codegen/codegen.h"
#include "driver/worker/worker.h"
#include "support/map.h"

#include <string.h>

static void on_parsed(void *user, const parsed_list *sources) {
  finder_start(sources, ((struct job *)user)->outcome.diagnostics.color);
}

// Kernels from C come in the same order in both lists, and have no spelling until they are
// described.
static bool adopt_descriptions(kernel_list *built, const kernel_list *listed) {
  size_t next = 0;
  EACH(kernel, *built) {
    if (kernel->spelling)
      continue;
    if (next == listed->count || !equals(kernel->name, listed->items[next].name))
      return false;
    const char *symbol = kernel->symbol;
    *kernel = listed->items[next++];
    kernel->symbol = symbol;
  }
  return next == listed->count;
}

static void remove_repeats(struct arena *arena, string_list *paths) {
  string_list unique = {0};
  struct map seen = {0};
  EACH(path, *paths) {
    if (!map_get_name(&seen, *path))
      PUSH(arena, &unique, *path);
    map_put_name(arena, &seen, *path, *path);
  }
  *paths = unique;
}

static void compile(struct job *job) {
  struct outcome *outcome = &job->outcome;
  codegen_compile(&(struct codegen_request){.job = job, .parsed = on_parsed, .user = job});
  const kernel_list *listed = finder_finish(&outcome->diagnostics);
  if (listed && outcome->diagnostics.status == DEVK_OK &&
      !adopt_descriptions(&outcome->kernels, listed)) {
    codegen_compile(&(struct codegen_request){.job = job, .kernels = listed});
    if (outcome->diagnostics.status == DEVK_OK && !adopt_descriptions(&outcome->kernels, listed))
      report_failure(&outcome->diagnostics, DEVK_FAULT,
                     "libclang and Clang disagree on the kernels");
  }
}

void run_job(struct job *job) {
  struct outcome *outcome = &job->outcome;
  job->lookups.wanted = !job->settings.no_cache;
  // Machines may share a home, but a processor stays the same until the next boot.
  if (job->settings.arch && strstr(job->settings.arch, "native"))
    note_lookup(job->arena, &job->lookups, LOOKUP_CONTENT, "/proc/sys/kernel/random/boot_id");
  compile(job);
  outcome->lookups = job->lookups.list;
  outcome->repeatable = job->lookups.wanted && !job->lookups.unrepeatable;
  remove_repeats(job->arena, &outcome->dependencies);
  if (outcome->diagnostics.status != DEVK_OK) {
    outcome->kernels.count = 0;
    outcome->code.size = 0;
  } else if (equals(outcome->suffix, ".json")) {
    write_json(job);
  }
}

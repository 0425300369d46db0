// Carries out one job. libclang's list decides what the kernels are, but it takes a while, so code
// generation starts from the functions that the front end saw marked. If the two differ, it starts
// over with libclang's.
#include "codegen/codegen.h"
#include "driver/worker/slices.h"
#include "driver/worker/worker.h"
#include "support/map.h"

#include <string.h>

static void on_parsed(void *user, const parsed_list *sources) {
  const struct job *job = user;
  finder_start(sources, job->outcome.diagnostics.color,
               job->settings.is_slice || equals(job->settings.emit, "json"));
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
  codegen_compile(&(struct codegen_request){
      .job = job, .parsed = on_parsed, .user = job, .describe = finder_wait});
  const kernel_list *listed = finder_finish(outcome);
  if (listed && outcome->diagnostics.status == DEVK_OK &&
      !adopt_descriptions(&outcome->kernels, listed)) {
    codegen_compile(
        &(struct codegen_request){.job = job, .describe = finder_wait, .kernels = listed});
    if (outcome->diagnostics.status == DEVK_OK && !adopt_descriptions(&outcome->kernels, listed))
      report_failure(&outcome->diagnostics, DEVK_FAULT,
                     "libclang and Clang disagree on the kernels");
  }
}

// The formats that are made from plain compiles.
static const struct product {
  const char *name, *suffix;
  bool takes_list; // of architectures
  void (*write)(struct job *job, const struct request *request);
} products[] = {
    {"cubin", ".cubin", false, write_cubin}, {"fatbin", ".fatbin", true, write_fatbin},
    {"header", ".h", true, write_header},    {"report", "", true, write_report},
    {"report-json", "", true, write_report},
};

static const struct product *product_for(const struct settings *settings) {
  for (const struct product *product = products; product < products + COUNT(products); product++)
    if (settings->emit
            ? equals(settings->emit, product->name)
            : settings->output && *product->suffix && ends_with(settings->output, product->suffix))
      return product;
  return NULL;
}

static void become_slice(struct settings *settings, struct slice_request slice) {
  settings->is_slice = true;
  settings->output = NULL;
  settings->arch = *slice.arch ? slice.arch : NULL;
  settings->emit = *slice.emit ? slice.emit : NULL;
}

static void produce(struct job *job, const struct request *request) {
  struct settings *settings = &job->settings;
  const struct product *product = product_for(settings);
  if (settings->arch && strchr(settings->arch, ',') && !(product && product->takes_list)) {
    report_failure(&job->outcome.diagnostics, DEVK_USAGE,
                   "only a header, a fatbin or a report can be for several architectures");
  } else if (!product || settings->preprocess_only || settings->print_flags) {
    compile(job);
  } else if (settings->syntax_only) {
    adopt_slices(job, build_slices(job, request, settings->arch, ""));
  } else {
    settings->emit = product->name;
    job->outcome.suffix = product->suffix;
    product->write(job, request);
  }
}

void run_job(struct job *job, const struct request *request) {
  struct outcome *outcome = &job->outcome;
  if (request->slice.is_slice)
    become_slice(&job->settings, request->slice);
  job->lookups.wanted = !job->settings.no_cache;
  produce(job, request);
  outcome->target = job->settings.target;
  outcome->arch = job->settings.arch;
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

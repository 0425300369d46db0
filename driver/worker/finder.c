#include "attr/attr.h"
#include "driver/worker/worker.h"
#include "support/task.h"

#include <dlfcn.h>

// The worker runs one job at a time, so it has one finder.
static struct {
  struct task task;
  struct arena arena, paths;
  attr_find_function *find;
  const char *module, *load_error;
  const parsed_list *sources;
  kernel_list kernels;
  bool wants_types;
  struct type_table types;
  struct diagnostics diagnostics;
} finder;

static void load(void *unused) {
  (void)unused;
  void *module = dlopen(finder.module, RTLD_LAZY | RTLD_LOCAL);
  finder.find = module ? (attr_find_function *)dlsym(module, "attr_find_kernels") : NULL;
  if (!finder.find)
    finder.load_error = arena_string(&finder.paths, dlerror());
}

void finder_load(const char *data_folder) {
  finder.module = arena_format(&finder.paths, "%s/devk-attr.so", data_folder);
  task_start(&finder.task, load, NULL);
}

const char *finder_module(void) { return finder.module; }

static void search(void *unused) {
  (void)unused;
  if (!finder.find) {
    report_failure(&finder.diagnostics, DEVK_FAULT, "cannot load libclang: %s", finder.load_error);
    return;
  }
  EACH(source, *finder.sources) {
    finder.find(source, &finder.kernels, finder.wants_types ? &finder.types : NULL,
                &finder.diagnostics);
  }
}

void finder_start(const parsed_list *sources, bool color, bool wants_types) {
  arena_free(&finder.arena);
  finder.sources = sources;
  finder.kernels = (kernel_list){0};
  finder.wants_types = wants_types;
  finder.types = (struct type_table){0};
  finder.diagnostics = (struct diagnostics){.arena = &finder.arena, .color = color};
  task_start(&finder.task, search, NULL);
}

const kernel_list *finder_wait(void) {
  task_wait(&finder.task);
  return finder.diagnostics.status == DEVK_OK ? &finder.kernels : NULL;
}

const kernel_list *finder_finish(struct outcome *outcome) {
  if (!finder.sources)
    return NULL;
  task_wait(&finder.task);
  finder.sources = NULL;
  diagnostics_append(&outcome->diagnostics, &finder.diagnostics);
  outcome->types = finder.types;
  return &finder.kernels;
}

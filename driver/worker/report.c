// --emit report and report-json: each kernel's figures, on each architecture.
#include "driver/worker/figures.h"
#include "driver/worker/slices.h"
#include "driver/worker/tools.h"
#include "driver/worker/worker.h"
#include "support/toolkit.h"

#include <string.h>
#include <sys/param.h>

static const struct {
  const char *label, *key;
} rows[FIGURES] = {
    [REGISTERS] = {"registers", "registers"}, [SHARED] = {"shared bytes", "shared_bytes"},
    [STACK] = {"stack bytes", "stack_bytes"}, [SPILLS] = {"spill bytes", "spill_bytes"},
    [CODE] = {"code bytes", "code_bytes"},    [OCCUPANCY] = {"occupancy %", "occupancy_percent"},
};

struct column {
  const char *title;
  const struct outcome *outcome;
  const struct tool_run *ptxas; // null if it did not run
  struct map figures;           // by kernel name
};

typedef LIST(struct column) column_list;

static struct figures *measure(struct arena *arena, const struct column *column, size_t index) {
  const struct outcome *outcome = column->outcome;
  const char *symbol = outcome->kernels.items[index].symbol;
  struct footprint footprint = outcome->footprints.items[index];
  bool is_ptx = equals(outcome->target, "nvptx");
  struct figures *figures = NEW(arena, struct figures, 1);
  for (int i = 0; i < FIGURES; i++)
    figures->of[i] = is_ptx ? UNKNOWN : INAPPLICABLE;
  figures->of[SHARED] = (long)footprint.shared_bytes;
  if (column->ptxas) {
    read_ptxas_figures(arena, figures, symbol, column->ptxas->log, column->ptxas->output);
    figures->of[OCCUPANCY] = nvidia_occupancy(outcome->arch, figures, footprint.max_threads);
  } else if (equals(outcome->target, "amdgpu")) {
    read_amdgpu_figures(arena, figures, symbol, outcome);
  }
  return figures;
}

static bool run_ptxas(struct job *job, column_list columns) {
  struct tool_run *runs = NEW(job->arena, struct tool_run, columns.count);
  size_t count = 0;
  bool missing = false;
  EACH(column, columns) {
    if (!equals(column->outcome->target, "nvptx") ||
        (missing = !prepare_ptxas(job, &runs[count], column->outcome)))
      continue;
    tool_argument(job, &runs[count], "-v");
    column->ptxas = &runs[count++];
  }
  if (missing)
    report(&job->outcome.diagnostics, DEVK_NOTE, (struct place){0},
           "the unknown figures come from ptxas; " TOOLKIT_ADVICE);
  return tools_run(job, runs, count);
}

// Returns the names of all kernels, which need not exist on every architecture.
static string_list measure_all(struct arena *arena, column_list columns) {
  string_list names = {0};
  struct map seen = {0};
  EACH(column, columns) {
    for (size_t i = 0; i < column->outcome->kernels.count; i++) {
      const char *name = column->outcome->kernels.items[i].name;
      map_put_name(arena, &column->figures, name, measure(arena, column, i));
      if (!map_get_name(&seen, name))
        PUSH(arena, &names, name);
      map_put_name(arena, &seen, name, name);
    }
  }
  return names;
}

static const char *cell(struct arena *arena, const struct figures *figures, int row) {
  if (!figures || figures->of[row] == INAPPLICABLE)
    return "-";
  return figures->of[row] == UNKNOWN ? "unknown" : arena_format(arena, "%ld", figures->of[row]);
}

static void append_table(struct job *job, column_list columns, const char *kernel) {
  struct text *out = &job->outcome.code;
  int width = (int)MAX(strlen(kernel), strlen("  shared bytes"));
  text_printf(job->arena, out, "%s", out->size ? "\n" : "");
  for (int row = -1; row < FIGURES; row++) {
    text_printf(job->arena, out, "%-*s", width,
                row < 0 ? kernel : arena_format(job->arena, "  %s", rows[row].label));
    EACH(column, columns) {
      const struct figures *figures = map_get_name(&column->figures, kernel);
      text_printf(job->arena, out, "  %*s", (int)MAX(strlen(column->title), strlen("unknown")),
                  row < 0 ? column->title : cell(job->arena, figures, row));
    }
    text_printf(job->arena, out, "\n");
  }
}

static json_t *kernel_json(struct arena *arena, column_list columns, const char *kernel) {
  json_t *archs = json_array();
  EACH(column, columns) {
    const struct figures *figures = map_get_name(&column->figures, kernel);
    if (!figures)
      continue;
    json_t *object = json_pack("{ss ss}", "arch", column->title, "target", column->outcome->target);
    for (int i = 0; i < FIGURES; i++)
      json_object_set_new(object, rows[i].key,
                          figures->of[i] < 0 ? json_null() : json_integer(figures->of[i]));
    json_array_append_new(archs, object);
  }
  return json_pack("{so so}", "name", json_text(arena, kernel), "archs", archs);
}

static void write_columns(struct job *job, column_list columns) {
  string_list names = measure_all(job->arena, columns);
  if (equals(job->settings.emit, "report")) {
    EACH(name, names) {
      append_table(job, columns, *name);
    }
    return;
  }
  json_t *kernels = json_array();
  EACH(name, names) {
    json_array_append_new(kernels, kernel_json(job->arena, columns, *name));
  }
  deliver_json(job, json_pack("{si so}", "format", 1, "kernels", kernels));
}

// Nobody asked for the default columns, so a source need not suit them all.
static void drop_refused(struct job *job, slice_list *slices) {
  slice_list kept = {0};
  EACH(slice, *slices) {
    if (slice->outcome.diagnostics.status != DEVK_REFUSED)
      PUSH(job->arena, &kept, *slice);
  }
  EACH(slice, *slices) {
    if (!kept.count || slice->outcome.diagnostics.status != DEVK_REFUSED)
      continue;
    job->lookups.unrepeatable = true;
    report(&job->outcome.diagnostics, DEVK_NOTE, (struct place){0},
           "the source does not compile for %s; --arch %s shows why", slice->arch, slice->arch);
  }
  *slices = kept.count ? kept : *slices;
}

void write_report(struct job *job, const struct request *request) {
  bool chosen = job->settings.arch || job->settings.target;
  slice_list slices =
      build_slices(job, request, chosen ? job->settings.arch : "sm_75,sm_90,gfx942", "asm");
  if (!chosen)
    drop_refused(job, &slices);
  if (!adopt_slices(job, slices))
    return;
  column_list columns = {0};
  EACH(slice, slices) {
    const struct outcome *outcome = &slice->outcome;
    const char *implied = *outcome->arch ? outcome->arch : outcome->target;
    PUSH(job->arena, &columns,
         (struct column){.title = *slice->arch ? slice->arch : implied, .outcome = outcome});
  }
  if (run_ptxas(job, columns))
    write_columns(job, columns);
}

// The formats that only NVIDIA's own tools can write: a cubin, and a fatbin of several.
#include "driver/worker/slices.h"
#include "driver/worker/tools.h"
#include "support/toolkit.h"

bool prepare_ptxas(struct job *job, struct tool_run *run, const struct outcome *ptx) {
  const struct settings *settings = &job->settings;
  if (!tool_prepare(job, run, "ptxas"))
    return false;
  tool_argument(job, run, "-arch=%s", ptx->arch);
  tool_argument(job, run, "-O%u", settings->optimization);
  if (settings->debug || settings->line_tables)
    tool_argument(job, run, "%s", settings->debug && !settings->optimization ? "-g" : "-lineinfo");
  tool_argument(job, run, "%s", tool_input(job, run, ptx->code));
  tool_argument(job, run, "-o");
  tool_argument(job, run, "%s", tool_output(job, run));
  return true;
}

static void report_missing(struct job *job, const char *name) {
  report_failure(&job->outcome.diagnostics, DEVK_REFUSED,
                 "a %s needs %s, which was not found; " TOOLKIT_ADVICE
                 ", or emit PTX, which the driver loads too",
                 job->settings.emit, name);
}

static bool are_all_ptx(struct job *job, slice_list slices) {
  EACH(slice, slices) {
    if (!equals(slice->outcome.target, "nvptx"))
      return report_failure(&job->outcome.diagnostics, DEVK_USAGE,
                            "a %s holds only code for NVIDIA GPUs, not for the %s target; a header "
                            "can hold any",
                            job->settings.emit, slice->outcome.target);
  }
  return true;
}

// Returns a finished run for each slice, or null after an error.
static struct tool_run *assemble(struct job *job, slice_list slices) {
  struct tool_run *runs = NEW(job->arena, struct tool_run, slices.count);
  if (!adopt_slices(job, slices) || !are_all_ptx(job, slices))
    return NULL;
  size_t count = 0;
  while (count < slices.count && prepare_ptxas(job, &runs[count], &slices.items[count].outcome))
    count++;
  if (count < slices.count)
    report_missing(job, "ptxas");
  return tools_run(job, runs, count) ? runs : NULL;
}

void write_cubin(struct job *job, const struct request *request) {
  slice_list slices = build_slices(job, request, job->settings.arch, "");
  const struct tool_run *runs = assemble(job, slices);
  if (runs)
    job->outcome.code = runs->output;
}

static void add_image(struct job *job, struct tool_run *run, const char *kind, const char *arch,
                      struct text code) {
  tool_argument(job, run, "--image3=kind=%s,sm=%s,file=%s", kind, arch + sizeof "sm_" - 1,
                tool_input(job, run, code));
}

// With the PTX beside each cubin, a later GPU runs what was written for its nearest forerunner.
void write_fatbin(struct job *job, const struct request *request) {
  slice_list slices = build_slices(job, request, job->settings.arch, "");
  const struct tool_run *cubins = assemble(job, slices);
  struct tool_run run;
  if (!cubins)
    return;
  if (!tool_prepare(job, &run, "fatbinary")) {
    report_missing(job, "fatbinary");
    return;
  }
  tool_argument(job, &run, "--create=%s", tool_output(job, &run));
  tool_argument(job, &run, "-64");
  if (job->settings.debug && !job->settings.optimization)
    tool_argument(job, &run, "-g");
  for (size_t i = 0; i < slices.count; i++) {
    const struct outcome *ptx = &slices.items[i].outcome;
    add_image(job, &run, "elf", ptx->arch, cubins[i].output);
    add_image(job, &run, "ptx", ptx->arch, ptx->code);
  }
  if (tools_run(job, &run, 1))
    job->outcome.code = run.output;
}

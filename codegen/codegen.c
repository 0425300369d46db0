// Builds a job in one or more attempts. The first carries no source lines and uses the lowest
// instruction set version, which is fastest and nearly always enough. A refusal is built again with
// lines, to say where it comes from; a back-end failure, with higher versions.
#include "codegen/bridge/bridge.h"
#include "codegen/build.h"
#include "support/clock.h"

#include <stdlib.h>

static bool wants_code(const struct settings *settings) {
  return !settings->preprocess_only && !settings->syntax_only && !settings->print_flags &&
         !equals(settings->emit, "json");
}

static void run_stages(struct build *build, const void *argument) {
  const struct codegen_request *request = argument;
  load_inputs(build);
  if (build_ok(build) && request->parsed && build->parsed.count)
    request->parsed(request->user, &build->parsed);
  if (build_ok(build) && wants_code(build->settings))
    run_pipeline(build);
}

static struct build *attempt_build(const struct codegen_request *request,
                                   const struct target *target, struct attempt attempt) {
  struct job *job = request->job;
  job->outcome.diagnostics =
      (struct diagnostics){.arena = job->arena, .color = job->outcome.diagnostics.color};
  job->outcome.code = (struct text){0};
  job->outcome.dependencies.count = 0;
  struct build *build = NEW(job->arena, struct build, 1);
  *build = (struct build){.job = job,
                          .arena = job->arena,
                          .settings = &job->settings,
                          .diagnostics = &job->outcome.diagnostics,
                          .target = target,
                          .listed = request->kernels,
                          .describe = request->describe,
                          .attempt = attempt,
                          .started = clock_milliseconds()};
  run_guarded(build, run_stages, request);
  return build;
}

static bool backend_failed(const struct build *build) {
  return build->llvm_error && build->emitting;
}

// Bisects the versions above the one that failed. Returns `failed` if even the highest does.
static struct build *raise_version(const struct codegen_request *request, struct build *failed) {
  const unsigned *low = failed->target->isa_versions, *high;
  while (*low && *low <= failed->isa_version)
    low++;
  for (high = low; *high;)
    high++;
  struct build *best = failed;
  struct outcome outcome = request->job->outcome;
  for (const unsigned *next = high - 1; low < high; next = low + (high - low) / 2) {
    struct build *build = attempt_build(request, failed->target,
                                        (struct attempt){.whole = true, .isa_version = *next});
    if (backend_failed(build)) {
      low = next + 1;
      continue;
    }
    high = next;
    best = build;
    outcome = request->job->outcome;
  }
  outcome.worker_spent = request->job->outcome.worker_spent;
  request->job->outcome = outcome;
  return best;
}

static unsigned requested_version(const struct settings *settings) {
  const char *version = settings->isa_version;
  return version ? (unsigned)((version[0] - '0') * 10 + version[2] - '0') : 0;
}

static struct build *build_until_settled(struct codegen_request request,
                                         const struct target *target) {
  struct attempt attempt = {.isa_version = requested_version(&request.job->settings)};
  struct build *build = attempt_build(&request, target, attempt);
  request.parsed = NULL;
  attempt.whole = true;
  if (build->needs_whole)
    build = attempt_build(&request, target, attempt);
  if (backend_failed(build) && target->isa_versions)
    build = raise_version(&request, build);
  if (!backend_failed(build) && !build->needs_places)
    return build;
  attempt.locating = true;
  attempt.backend_failure = build->llvm_error;
  return attempt_build(&request, target, attempt);
}

void codegen_compile(const struct codegen_request *request) {
  struct job *job = request->job;
  const struct target *target = plan_job(job);
  if (!target)
    return;
  struct build *build = build_until_settled(*request, target);
  if (job->reading)
    report(build->diagnostics, DEVK_ERROR, (struct place){.file = job->reading}, "invalid IR: %s",
           build->llvm_error);
  else if (build->llvm_error)
    report_failure(build->diagnostics, DEVK_FAULT, "LLVM failed: %s", build->llvm_error);
  job->outcome.kernels.count = job->outcome.footprints.count = 0;
  EACH(entry, build->entries) {
    PUSH(job->arena, &job->outcome.kernels, entry->kernel);
    PUSH(job->arena, &job->outcome.footprints,
         (struct footprint){entry->shared_bytes, entry->max_threads});
  }
}

const char *codegen_valid_utf8(struct arena *arena, const char *text) {
  char *valid = bridge_valid_utf8(text);
  text = arena_string(arena, valid);
  free(valid);
  return text;
}

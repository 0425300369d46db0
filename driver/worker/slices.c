// LLVM's options and lld belong to a whole process, so slices that run at once need one each. This
// worker takes slices itself, and helper threads hand the others to workers of its own.
#include "driver/worker/slices.h"

#include "driver/client.h"
#include "driver/worker/worker.h"
#include "support/task.h"

#include <string.h>

struct queue {
  const struct job *job;
  const struct text *requests;
  struct text *replies;
  size_t count;
  atomic_size_t next;
};

// The worker runs one job at a time. Its helpers and their workers stay warm for the next.
static struct pool pool;
static struct helper {
  struct task task;
  struct arena arena;
  struct queue *queue;
} helpers[COUNT(pool.idle)];

static void help(void *argument) {
  struct helper *helper = argument;
  struct queue *queue = helper->queue;
  for (size_t i; (i = queue->next++) < queue->count;) {
    struct outcome outcome = {.diagnostics.arena = &helper->arena};
    pool_run(&pool, queue->job->data_folder, queue->requests[i], &queue->job->settings, &outcome);
    outcome.worker_spent = false;
    queue->replies[i] = encode_outcome(&helper->arena, outcome);
  }
}

static void take_own_share(struct arena *arena, struct queue *queue, size_t first) {
  for (size_t i = first; i < queue->count; i = queue->next++) {
    struct request request;
    decode_request(arena, queue->requests[i], &request);
    queue->replies[i] = answer(arena, request);
  }
}

static void run_queue(struct job *job, struct queue *queue, slice_list slices) {
  size_t used = 0, first = queue->next++;
  while (used + 1 < thread_limit(job->settings.jobs) && used + 1 < slices.count &&
         used < COUNT(helpers)) {
    helpers[used].queue = queue;
    task_start(&helpers[used].task, help, &helpers[used]);
    used++;
  }
  take_own_share(job->arena, queue, first);
  for (size_t i = 0; i < used; i++)
    task_wait(&helpers[i].task);
  for (size_t i = 0; i < slices.count; i++) {
    struct text reply = queue->replies[i];
    reply.data = arena_copy(job->arena, reply.data, reply.size);
    decode_outcome(job->arena, reply, &slices.items[i].outcome);
  }
  for (size_t i = 0; i < used; i++)
    arena_free(&helpers[i].arena);
}

static slice_list list_slices(struct arena *arena, const char *archs) {
  slice_list slices = {0};
  struct map seen = {0};
  for (char *rest = arena_string(arena, archs), *arch; (arch = strsep(&rest, ","));) {
    arch += strspn(arch, " ");
    if (*arch && !map_get_name(&seen, arch))
      PUSH(arena, &slices, (struct slice){.arch = arch});
    map_put_name(arena, &seen, arch, arch);
  }
  if (!slices.count)
    PUSH(arena, &slices, (struct slice){.arch = ""});
  return slices;
}

slice_list build_slices(struct job *job, const struct request *request, const char *archs,
                        const char *emit) {
  slice_list slices = list_slices(job->arena, archs ? archs : "");
  struct text *requests = NEW(job->arena, struct text, slices.count);
  for (size_t i = 0; i < slices.count; i++) {
    struct request own = *request;
    own.slice = (struct slice_request){true, slices.items[i].arch, emit};
    requests[i] = encode_request(job->arena, own);
  }
  struct queue queue = {job, requests, NEW(job->arena, struct text, slices.count), slices.count, 0};
  run_queue(job, &queue, slices);
  EACH(slice, slices) {
    job->outcome.worker_spent |= slice->outcome.worker_spent;
  }
  return slices;
}

// Most of what is said about a source is the same for every architecture.
static void adopt_diagnostics(struct job *job, slice_list slices, const struct slice *slice) {
  const struct diagnostics *own = &slice->outcome.diagnostics;
  for (const struct slice *earlier = slices.items; earlier < slice; earlier++)
    if (equals(earlier->outcome.diagnostics.log.data, own->log.data))
      return;
  diagnostics_append(&job->outcome.diagnostics, own);
  if (own->status == DEVK_REFUSED && slices.count > 1)
    report(&job->outcome.diagnostics, DEVK_NOTE, (struct place){0}, "while compiling for %s",
           slice->arch);
}

bool adopt_slices(struct job *job, slice_list slices) {
  EACH(slice, slices) {
    adopt_diagnostics(job, slices, slice);
    EACH(path, slice->outcome.dependencies) {
      PUSH(job->arena, &job->outcome.dependencies, *path);
    }
    // Each slice's answers stay, so that a file that changed between two slices is noticed.
    EACH(lookup, slice->outcome.lookups) {
      PUSH(job->arena, &job->lookups.list, *lookup);
    }
    job->lookups.unrepeatable |= !slice->outcome.repeatable;
  }
  job->outcome.kernels = slices.items[0].outcome.kernels;
  return job->outcome.diagnostics.status == DEVK_OK;
}

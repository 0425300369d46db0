// devk-worker: the process that holds Clang and LLVM. libdevk starts it, sends it requests on its
// standard input, and gets an outcome back for each.
#include "codegen/codegen.h"
#include "driver/options.h"
#include "driver/wire.h"
#include "driver/worker/worker.h"
#include "support/file.h"
#include "support/task.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *data_folder;
// The files that this process is made of, as they were when it started: it may outlive an upgrade.
static struct lookups programs = {.wanted = true};

static void note_programs(struct arena *arena, const char *worker) {
  const char *paths[] = {worker, finder_module(), DEVK_LIBCLANG};
  for (size_t i = 0; i < COUNT(paths); i++)
    note_lookup(arena, &programs, LOOKUP_PROGRAM, paths[i]);
}

// This runs before LLVM's own constructors, because loading libclang is the longest part of a
// small compile. glibc passes constructors the arguments of main.
[[gnu::constructor(101)]] static void start_early(int count, char **arguments) {
  static struct arena arena;
  (void)count;
  // Clang's driver, which libclang runs, would add these to the search path.
  unsetenv("CPATH");
  unsetenv("C_INCLUDE_PATH");
  // The finder has a deep stack of its own, and libdevk deals with a crash.
  setenv("LIBCLANG_NOTHREADS", "1", true);
  setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
  data_folder = folder_of(&arena, arguments[0]);
  finder_load(data_folder);
  note_programs(&arena, arguments[0]);
}

struct text answer(struct arena *arena, struct request request) {
  struct job job = {.arena = arena,
                    .data_folder = data_folder,
                    .inputs = request.inputs,
                    .headers = request.headers,
                    .outcome.diagnostics.arena = arena};
  const struct job *outer = speak_for(&job);
  if (chdir(request.folder) != 0)
    report_failure(&job.outcome.diagnostics, DEVK_REFUSED, "cannot enter '%s': %m", request.folder);
  else if (parse_options(request.options.items, request.options.count, &job.settings,
                         &job.outcome.diagnostics))
    run_job(&job, &request);
  speak_for(outer);
  EACH(program, programs.list) {
    PUSH(arena, &job.outcome.lookups, *program);
  }
  return encode_outcome(arena, job.outcome);
}

static void serve(void *unused) {
  (void)unused;
  codegen_initialize();
  struct arena arena = {0};
  struct text message;
  struct request request;
  while (receive_message(&arena, WORKER_SOCKET, &message) &&
         decode_request(&arena, message, &request) &&
         send_message(WORKER_SOCKET, answer(&arena, request)))
    arena_free(&arena);
  _exit(EXIT_SUCCESS);
}

// The main thread only watches the socket, so that the process ends at once when its caller does.
int main(void) {
  static struct task server;
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  prepare_last_words();
  task_start(&server, serve, NULL);
  while (poll(&(struct pollfd){.fd = WORKER_SOCKET, .events = POLLRDHUP}, 1, -1) <= 0)
    continue;
  _exit(EXIT_SUCCESS);
}

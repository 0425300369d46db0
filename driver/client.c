// A worker talks over a socket on its standard input, and ends as soon as that socket closes. So it
// never outlives its caller, and is stopped without a signal, which could hit a reused process id.
#include "driver/client.h"

#include "support/clock.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 50 };

struct worker {
  pid_t process, owner;
  int socket;
};

// Returns the wait status, or 0 if the host has taken it. A stopped worker cannot end by itself.
static int await_end(pid_t process) {
  for (int status;;) {
    pid_t changed = waitpid(process, &status, WUNTRACED);
    if (changed < 0 && errno != EINTR)
      return 0;
    if (changed > 0 && !WIFSTOPPED(status))
      return status;
    if (changed > 0)
      kill(process, SIGKILL);
  }
}

// A forked child only lets go of its copy.
static int retire(struct worker *worker) {
  int status = 0;
  if (worker->owner == getpid()) {
    shutdown(worker->socket, SHUT_RDWR);
    status = await_end(worker->process);
  }
  close(worker->socket);
  free(worker);
  return status;
}

// In a group of its own, the worker does not get the Ctrl-C that is meant for the host.
static void isolate(posix_spawnattr_t *attributes) {
  sigset_t signals;
  posix_spawnattr_init(attributes);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(attributes, &signals);
  posix_spawnattr_setflags(attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
}

static int spawn(const char *path, int socket, pid_t *process) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (!getenv("DEVK_WORKER_STDERR"))
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  isolate(&attributes);
  int error =
      posix_spawn(process, path, &actions, &attributes, (char *[]){(char *)path, NULL}, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// A host that has closed a standard stream may still print to it.
static int above_streams(int socket) {
  int moved = socket > STDERR_FILENO ? -1 : fcntl(socket, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (moved >= 0)
    close(socket);
  return moved >= 0 ? moved : socket;
}

// On failure errno says why.
static struct worker *start(const char *path) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    return NULL;
  struct worker *worker = malloc(sizeof *worker);
  int error = worker ? spawn(path, sockets[1], &worker->process) : ENOMEM;
  close(sockets[1]);
  if (error) {
    close(sockets[0]);
    free(worker);
    errno = error;
    return NULL;
  }
  worker->owner = getpid();
  worker->socket = above_streams(sockets[0]);
  return worker;
}

static bool has_news(const struct worker *worker, int milliseconds) {
  return poll(&(struct pollfd){.fd = worker->socket, .events = POLLIN}, 1, milliseconds) > 0;
}

// An idle worker has nothing to say, so any news from it is its death.
static struct worker *take_idle(struct pool *pool) {
  for (size_t i = 0; i < COUNT(pool->idle); i++) {
    struct worker *worker = atomic_exchange(&pool->idle[i], NULL);
    if (worker && worker->owner == getpid() && !has_news(worker, 0))
      return worker;
    if (worker)
      retire(worker);
  }
  return NULL;
}

static void give_back(struct pool *pool, struct worker *worker) {
  for (size_t i = 0; i < COUNT(pool->idle); i++)
    if (atomic_compare_exchange_strong(&pool->idle[i], &(struct worker *){NULL}, worker))
      return;
  retire(worker);
}

static size_t resident_megabytes(const struct worker *worker) {
  struct arena scratch = {0};
  struct text numbers = {0};
  size_t pages = 0;
  if (read_file(&scratch, arena_format(&scratch, "/proc/%d/statm", worker->process), &numbers))
    pages = strtoul(numbers.data + strcspn(numbers.data, " "), NULL, 10);
  arena_free(&scratch);
  return pages * (size_t)getpagesize() >> 20;
}

static bool await_within_limits(const struct worker *worker, const struct settings *settings,
                                struct diagnostics *out) {
  double deadline = clock_milliseconds() + 1e3 * settings->time_limit;
  while (!has_news(worker, WATCH_MILLISECONDS)) {
    if (clock_milliseconds() > deadline)
      return report_failure(out, DEVK_REFUSED, "the compile takes over %u s; see --time-limit",
                            settings->time_limit);
    if (resident_megabytes(worker) > settings->memory_limit)
      return report_failure(out, DEVK_REFUSED, "the compile needs over %u MB; see --memory-limit",
                            settings->memory_limit);
  }
  return true;
}

static void report_death(struct diagnostics *out, int status) {
  const char *how = WIFSIGNALED(status) ? sigdescr_np(WTERMSIG(status)) : NULL;
  report_failure(out, DEVK_FAULT, "the compiler's worker process ended unexpectedly%s%s",
                 how ? ": " : "", how ? how : "");
}

void pool_run(struct pool *pool, const char *data_folder, struct text request,
              const struct settings *settings, struct outcome *outcome) {
  struct diagnostics *out = &outcome->diagnostics;
  const char *path = arena_format(out->arena, "%s/devk-worker", data_folder);
  struct worker *worker = take_idle(pool);
  if (!worker && !(worker = start(path))) {
    report_failure(out, DEVK_FAULT, "cannot start %s: %m", path);
    return;
  }
  struct text reply;
  bool sent = send_message(worker->socket, request);
  bool in_time = !sent || await_within_limits(worker, settings, out);
  bool answered = sent && in_time && receive_message(out->arena, worker->socket, &reply) &&
                  decode_outcome(out->arena, reply, outcome);
  if (answered && !outcome->worker_spent) {
    give_back(pool, worker);
    return;
  }
  int status = retire(worker);
  if (in_time && !answered)
    report_death(out, status);
}

void pool_close(struct pool *pool) {
  for (struct worker *worker; (worker = take_idle(pool));)
    retire(worker);
}

// Some crashes are the input's doing: it nests too deeply, asks for more room than there is, or is
// IR that LLVM's reader trusts too much. The worker answers those with a refusal before it ends.
// Any other crash takes its course, and the library reports a fault.
#include "driver/worker/worker.h"
#include "support/task.h"

#include <errno.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <unistd.h>

static _Atomic(const struct job *) current;

const struct job *speak_for(const struct job *job) { return atomic_exchange(&current, job); }

static const char *cause_of(const struct job *job, int number, const siginfo_t *info) {
  if (number == SIGSEGV && task_overflowed_at(info->si_addr))
    return "the input is nested too deeply to compile";
  if (number == SIGABRT && errno == ENOMEM)
    return "the compile needs more memory than the system grants";
  if (number == SIGXFSZ)
    return "the code is larger than the limit on the size of a file";
  return job->reading ? "invalid IR: LLVM cannot read it" : NULL;
}

// The heap may be damaged, so the answer is put together in memory that was set aside.
static _Noreturn void refuse(const struct job *job, const char *cause) {
  static alignas(max_align_t) char spare[64 << 10];
  struct arena arena = {.next = spare, .room = sizeof spare};
  struct outcome outcome = {
      .diagnostics = {.arena = &arena, .color = job->outcome.diagnostics.color},
      .worker_spent = true};
  const char *file = job->inputs.count == 1 ? job->inputs.items[0].name : job->reading;
  report(&outcome.diagnostics, DEVK_ERROR, (struct place){.file = file}, "%s", cause);
  send_message(WORKER_SOCKET, encode_outcome(&arena, outcome));
  _exit(0);
}

static void on_crash(int number, siginfo_t *info, void *context) {
  (void)context;
  const struct job *job = current;
  const char *cause = job ? cause_of(job, number, info) : NULL;
  if (cause && !speak_for(NULL))
    for (;;)
      pause(); // another thread is answering
  if (cause)
    refuse(job, cause);
  signal(number, SIG_DFL);
  raise(number);
}

void prepare_last_words(void) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGXFSZ};
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t i = 0; i < COUNT(crashes); i++)
    sigaction(crashes[i], &action, NULL);
}

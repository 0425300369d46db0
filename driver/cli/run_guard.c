// A kernel on the cpu device runs in this process, where a debugger can see it. So its faults are
// this process's signals, and they become a message and exit status 1.
#include "driver/cli/run.h"
#include "support/file.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 30 };

static const char bad_access[] = "made an invalid memory access or ran out of stack; on the cpu "
                                 "device, --check finds the line\n";

static const struct fault {
  int signal;
  const char *what;
} faults[] = {
    {SIGSEGV, bad_access},
    {SIGBUS, bad_access},
    {SIGABRT, "damaged the heap or aborted\n"},
    {SIGFPE, "divided an integer by zero, or overflowed in a division\n"},
    {SIGILL, "ran an illegal instruction\n"},
    {SIGTRAP, "hit a breakpoint with no debugger\n"},
    {SIGALRM, "did not end within the time limit; --time-limit SECONDS allows more\n"},
};

// A signal handler can reach nothing but globals.
static struct {
  const char *subject;
  atomic_flag reported;
  unsigned seconds;
  struct sigaction previous[COUNT(faults)];
  char stack[64 << 10];
} guard;

static void on_signal(int signal) {
  while (atomic_flag_test_and_set(&guard.reported))
    pause();
  const struct fault *fault = faults;
  while (fault->signal != signal)
    fault++;
  write_descriptor(STDERR_FILENO, guard.subject, strlen(guard.subject));
  write_descriptor(STDERR_FILENO, fault->what, strlen(fault->what));
  _exit(DEVK_REFUSED);
}

// Time at a breakpoint is no hang.
static unsigned time_limit(const struct run *run) {
  const char *given = option_value(&run->request->invocation, "--time-limit");
  if (given)
    return (unsigned)strtoul(given, NULL, 10);
  struct text status = {0};
  bool is_debugged = read_file(run->arena, "/proc/self/status", &status) &&
                     !strstr(status.data, "TracerPid:\t0\n");
  return is_debugged ? 0 : DEFAULT_SECONDS;
}

void raise_guard(const struct run *run) {
  if (!guard.subject) {
    guard.subject = arena_format(run->arena, "devk: error: kernel '%s' ", run->kernel->name);
    guard.seconds = time_limit(run);
    sigaltstack(&(stack_t){guard.stack, 0, sizeof guard.stack}, NULL);
    setvbuf(stdout, NULL, _IOLBF, 0); // what the kernel printed before a fault is not lost
  }
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
  sigfillset(&action.sa_mask);
  for (size_t i = 0; i < COUNT(faults); i++)
    sigaction(faults[i].signal, &action, &guard.previous[i]);
  alarm(guard.seconds);
}

void lower_guard(void) {
  alarm(0);
  for (size_t i = 0; i < COUNT(faults); i++)
    sigaction(faults[i].signal, &guard.previous[i], NULL);
}

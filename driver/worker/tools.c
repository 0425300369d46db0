#include "driver/worker/tools.h"

#include "support/file.h"
#include "support/task.h"
#include "support/toolkit.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_PREFIX "/proc/self/fd/"

enum { CANNOT_START = 127 };

static int add_file(struct job *job, struct tool_run *run, struct text content) {
  int file = memfd_create(run->name, MFD_CLOEXEC);
  if (file < 0 || !write_descriptor(file, content.data, content.size))
    report_failure(&job->outcome.diagnostics, DEVK_FAULT, "cannot make a file for %s: %m",
                   run->name);
  PUSH(job->arena, &run->files, file);
  return file;
}

static const char *path_of(struct job *job, int file) {
  return arena_format(job->arena, FILE_PREFIX "%d", file);
}

bool tool_prepare(struct job *job, struct tool_run *run, const char *name) {
  note_lookup(job->arena, &job->lookups, LOOKUP_TOOL, name);
  const char *path = find_tool(job->arena, name);
  if (!path)
    return false;
  *run = (struct tool_run){.name = name};
  PUSH(job->arena, &run->arguments, path);
  run->output_file = add_file(job, run, (struct text){0});
  run->log_file = add_file(job, run, (struct text){0});
  return true;
}

void tool_argument(struct job *job, struct tool_run *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *argument = arena_vformat(job->arena, format, arguments);
  va_end(arguments);
  PUSH(job->arena, &run->arguments, argument);
}

const char *tool_input(struct job *job, struct tool_run *run, struct text content) {
  return path_of(job, add_file(job, run, content));
}

const char *tool_output(struct job *job, struct tool_run *run) {
  return path_of(job, run->output_file);
}

// posix_spawn cannot ask for the child to end with its parent, however that ends.
static _Noreturn void become_tool(const struct tool_run *run, pid_t parent) {
  EACH(file, run->files) {
    fcntl(*file, F_SETFD, 0);
  }
  int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent && nothing >= 0 &&
      dup2(nothing, STDIN_FILENO) >= 0 && dup2(run->log_file, STDOUT_FILENO) >= 0 &&
      dup2(run->log_file, STDERR_FILENO) >= 0)
    execv(run->arguments.items[0], (char **)run->arguments.items);
  _exit(CANNOT_START);
}

static void start(struct job *job, struct tool_run *run) {
  pid_t parent = getpid();
  PUSH(job->arena, &run->arguments, NULL);
  run->process = fork();
  if (run->process == 0)
    become_tool(run, parent);
}

// The path of a file in memory would tell the reader nothing.
static const char *without_paths(struct arena *arena, const char *line) {
  const char *path = strstr(line, FILE_PREFIX);
  if (!path)
    return line;
  const char *rest = path + strlen(FILE_PREFIX);
  while (isdigit((unsigned char)*rest))
    rest++;
  return arena_format(arena, "%.*sinput%s", (int)(path - line), line, without_paths(arena, rest));
}

static void pass_on(struct job *job, const struct tool_run *run) {
  char *rest = arena_copy(job->arena, run->log.data, run->log.size);
  for (const char *line; (line = strsep(&rest, "\n"));) {
    if (!*line || isspace((unsigned char)*line) || starts_with(line, "ptxas info"))
      continue;
    bool is_warning = run->succeeded || strstr(line, " warning ");
    report(&job->outcome.diagnostics, is_warning ? DEVK_WARNING : DEVK_ERROR, (struct place){0},
           "%s", without_paths(job->arena, line));
  }
}

static void explain_failure(struct job *job, const struct tool_run *run, int status) {
  struct diagnostics *out = &job->outcome.diagnostics;
  const char *path = run->arguments.items[0];
  if (WIFSIGNALED(status))
    report_failure(out, DEVK_REFUSED, "%s was ended by signal %d", path, WTERMSIG(status));
  else if (WEXITSTATUS(status) == CANNOT_START)
    report_failure(out, DEVK_REFUSED, "cannot run %s", path);
  else if (out->status == DEVK_OK)
    report_failure(out, DEVK_REFUSED, "%s gave no output and exit status %d", path,
                   WEXITSTATUS(status));
}

static void finish(struct job *job, struct tool_run *run) {
  int status = W_EXITCODE(CANNOT_START, 0);
  while (run->process > 0 && waitpid(run->process, &status, 0) < 0 && errno == EINTR)
    continue;
  read_file(job->arena, path_of(job, run->log_file), &run->log);
  run->succeeded = status == 0 &&
                   read_file(job->arena, path_of(job, run->output_file), &run->output) &&
                   run->output.size;
  EACH(file, run->files) {
    close(*file);
  }
  pass_on(job, run);
  if (!run->succeeded)
    explain_failure(job, run, status);
}

bool tools_run(struct job *job, struct tool_run *runs, size_t count) {
  size_t limit = thread_limit(job->settings.jobs);
  for (size_t started = 0, finished = 0; finished < count;) {
    if (started < count && started - finished < limit)
      start(job, &runs[started++]);
    else
      finish(job, &runs[finished++]);
  }
  return job->outcome.diagnostics.status == DEVK_OK;
}

// Links an ELF object into a shared object, through files that exist in memory alone. lld makes a
// temporary file beside any named output, so it writes to standard output, which a worker does not
// otherwise use.
#include "codegen/bridge/bridge.h"
#include "codegen/build.h"
#include "support/file.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void run_linker(struct build *build, const char *flags, int input) {
  string_list arguments = {0};
  const char *command = arena_format(
      build->arena, "ld.lld -shared --threads=1 %s /proc/self/fd/%d -o -", flags, input);
  split_words(build->arena, command, &arguments);
  struct bridge_linked linked = bridge_run_lld(arguments.items, arguments.count);
  build->job->outcome.worker_spent |= !linked.can_run_again;
  if (linked.errors)
    report_failure(build->diagnostics, DEVK_FAULT, "linking failed: %s", linked.errors);
  free(linked.errors);
}

// On failure errno says why.
static bool link_through(struct build *build, const char *flags, int input, struct text *out) {
  int output = memfd_create("linked", MFD_CLOEXEC);
  if (output < 0)
    return false;
  bool redirected = dup2(output, STDOUT_FILENO) >= 0;
  if (redirected)
    run_linker(build, flags, input);
  bool ok =
      redirected && lseek(output, 0, SEEK_SET) == 0 && read_descriptor(build->arena, output, out);
  close(output);
  return ok;
}

void link_shared_object(struct build *build, struct text object, const char *flags,
                        struct text *out) {
  int input = memfd_create("object", MFD_CLOEXEC);
  if (input < 0 || !write_descriptor(input, object.data, object.size) ||
      !link_through(build, flags, input, out))
    report_failure(build->diagnostics, DEVK_FAULT, "cannot link in memory: %m");
  if (input >= 0)
    close(input);
}

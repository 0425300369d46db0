// devk flags [options]
#include "driver/cli/cli.h"

int flags_command(struct arena *arena, char **words) {
  struct invocation invocation = {.arena = arena};
  PUSH(arena, &invocation.options, "--print-flags");
  while (*words)
    words = take_argument(&invocation, words);
  return deliver(arena, run_compiler(&invocation), "-");
}

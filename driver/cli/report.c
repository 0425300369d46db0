// devk report FILE... [--json]
#include "driver/cli/cli.h"

int report_command(struct arena *arena, char **words) {
  struct invocation invocation = {.arena = arena};
  bool as_json = take_arguments_and(&invocation, words, "--json");
  const char *output = option_value(&invocation, "-o");
  if (option_value(&invocation, "--emit") || option_value(&invocation, "-E") ||
      (output && !equals(output, "-")))
    return fail(DEVK_USAGE, "'report' only prints, so it takes no -o, -E or --emit");
  PUSH(arena, &invocation.options, as_json ? "--emit=report-json" : "--emit=report");
  return deliver(arena, run_compiler(&invocation), "-");
}

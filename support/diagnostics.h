// The diagnostics of one compile, kept both as data and as the text that users read.
#pragma once

#include "support/text.h"

#include <devk/devk.h>

struct place {
  const char *file; // null if there is none
  unsigned line, column;
};

struct diagnostics {
  struct arena *arena;
  bool color;
  devk_status status; // the worst failure so far
  LIST(devk_diagnostic) list;
  struct text log;
};

// An error makes the status at least DEVK_REFUSED.
[[gnu::format(printf, 4, 5)]] void report(struct diagnostics *out, devk_severity severity,
                                          struct place place, const char *format, ...);
// An error that has no place in the input. Returns false, for the caller to pass on.
[[gnu::format(printf, 3, 4)]] bool report_failure(struct diagnostics *out, devk_status status,
                                                  const char *format, ...);
// Adds a diagnostic that brings its own text, such as Clang's with a source excerpt.
void report_rendered(struct diagnostics *out, devk_diagnostic diagnostic, const char *rendered);
void diagnostics_append(struct diagnostics *out, const struct diagnostics *more);

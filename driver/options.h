// The options that the library and the command share.
#pragma once

#include "support/job.h"

// Reports wrong usage and returns false if a word is not understood. The settings point into
// `words`.
bool parse_options(const char *const *words, size_t count, struct settings *settings,
                   struct diagnostics *out);

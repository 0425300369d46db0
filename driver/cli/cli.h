// What the commands share. Each returns the exit status, and reaches the compiler only through
// <devk/devk.h>.
#pragma once

#include "support/diagnostics.h"

// A command line, sorted into what devk_compile takes and what it does not.
struct invocation {
  struct arena *arena;
  LIST(devk_source) sources;
  string_list options;
};

int compile_command(struct arena *arena, char **words);
int list_command(struct arena *arena, char **words);
int doctor_command(struct arena *arena, char **words);
int cache_command(struct arena *arena, char **words);
int report_command(struct arena *arena, char **words);
int run_command(struct arena *arena, char **words);
// The options of `run` alone. Returns null past the last.
const devk_option *run_option_at(size_t index);
int flags_command(struct arena *arena, char **words);
int complete_command(struct arena *arena, char **words);
// Returns null past the last.
const char *command_name(size_t index);

// Prints "devk: error: ..." and returns `status`.
[[gnu::format(printf, 2, 3)]] int fail(devk_status status, const char *format, ...);
// Takes one input file, or one option with its value, and returns the words after it.
char **take_argument(struct invocation *invocation, char **words);
// Takes all the words. Returns whether `flag`, the command's own, was among them.
bool take_arguments_and(struct invocation *invocation, char **words, const char *flag);
// The value of the last use of a compile option: "" if it takes none, and null if it was not given.
const char *option_value(const struct invocation *invocation, const char *name);
// Compiles, prints the diagnostics and stops the worker. The caller destroys the result.
devk_result *run_compiler(struct invocation *invocation);
// "-" is standard output. Returns the exit status.
int write_output(struct arena *arena, const char *path, const void *bytes, size_t size);
// Writes the code of a successful result, and destroys the result. Returns the exit status.
int deliver(struct arena *arena, devk_result *result, const char *path);

// From command-line words to a compile, and from its result to the terminal.
#include "driver/cli/cli.h"
#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool wants_color(void) {
  return isatty(STDERR_FILENO) && !getenv("NO_COLOR") && !equals(getenv("TERM"), "dumb");
}

int fail(devk_status status, const char *format, ...) {
  struct arena arena = {0};
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(&arena, format, arguments);
  va_end(arguments);
  struct diagnostics out = {.arena = &arena, .color = wants_color()};
  report_failure(&out, status, "%s", message);
  fputs(out.log.data, stderr);
  arena_free(&arena);
  return (int)status;
}

static devk_source standard_input(struct arena *arena) {
  struct text text = {0};
  if (!read_descriptor(arena, STDIN_FILENO, &text))
    exit(fail(DEVK_REFUSED, "cannot read standard input: %m"));
  return (devk_source){"<stdin>", text.data, text.size};
}

// An unknown option goes to the library too, which suggests the right one.
char **take_argument(struct invocation *invocation, char **words) {
  struct arena *arena = invocation->arena;
  if (equals(*words, "-")) {
    PUSH(arena, &invocation->sources, standard_input(arena));
  } else if (**words != '-') {
    PUSH(arena, &invocation->sources, (devk_source){.name = *words});
  } else {
    PUSH(arena, &invocation->options, *words);
    if (devk_option_span(*words) == 2 && words[1])
      PUSH(arena, &invocation->options, *++words);
  }
  return words + 1;
}

bool take_arguments_and(struct invocation *invocation, char **words, const char *flag) {
  bool found = false;
  while (*words) {
    found |= equals(*words, flag);
    words = equals(*words, flag) ? words + 1 : take_argument(invocation, words);
  }
  return found;
}

const char *option_value(const struct invocation *invocation, const char *name) {
  const char *value = NULL, **words = invocation->options.items;
  for (size_t i = 0; i < invocation->options.count; i++) {
    const char *word = words[i];
    bool is_pair = devk_option_span(word) == 2 && ++i < invocation->options.count;
    if (!starts_with(word, name))
      continue;
    const char *rest = word + strlen(name);
    value = is_pair ? words[i] : rest + (name[1] == '-' && *rest == '=');
  }
  return value;
}

devk_result *run_compiler(struct invocation *invocation) {
  string_list options = {0};
  if (wants_color())
    PUSH(invocation->arena, &options, "--color=always");
  EACH(option, invocation->options) {
    PUSH(invocation->arena, &options, *option);
  }
  devk_compiler *compiler = devk_compiler_create();
  devk_result *result = devk_compile(compiler, invocation->sources.items, invocation->sources.count,
                                     options.items, options.count);
  devk_compiler_destroy(compiler);
  fputs(devk_result_log(result), stderr);
  return result;
}

int write_output(struct arena *arena, const char *path, const void *bytes, size_t size) {
  if (equals(path, "-") ? write_descriptor(STDOUT_FILENO, bytes, size)
                        : write_file(arena, path, bytes, size))
    return DEVK_OK;
  return fail(DEVK_REFUSED, "cannot write '%s': %m", path);
}

int deliver(struct arena *arena, devk_result *result, const char *path) {
  size_t size;
  const void *code = devk_result_code(result, &size);
  int status = code ? write_output(arena, path, code, size) : (int)devk_result_status(result);
  devk_result_destroy(result);
  return status;
}

// devk FILE... [-o OUT]
#include "driver/cli/cli.h"

#include <string.h>
#include <sys/stat.h>

static const char *with_suffix(struct arena *arena, const char *path, const char *suffix) {
  const char *dot = strrchr(basename(path), '.');
  return arena_format(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path,
                      suffix);
}

// Like a C compiler's, the default is in the current folder, named after the first input.
static const char *output_path(const struct invocation *invocation, const devk_result *result) {
  const char *given = option_value(invocation, "-o"), *suffix = devk_result_suffix(result);
  if (given)
    return given;
  if (!*suffix || invocation->sources.items[0].text)
    return "-";
  return with_suffix(invocation->arena, basename(invocation->sources.items[0].name), suffix);
}

static bool is_input(const devk_result *result, const char *path) {
  struct stat output, input;
  size_t count;
  const char *const *inputs = devk_result_dependencies(result, &count);
  if (equals(path, "-") || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
    return false;
  for (size_t i = 0; i < count; i++)
    if (stat(inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
        input.st_ino == output.st_ino)
      return true;
  return false;
}

// Make takes a backslash literally except before the characters that it escapes.
static void append_for_make(struct arena *arena, struct text *rule, const char *path) {
  for (const char *at = path; *at; at++) {
    bool before_special =
        *at == '\\' && at[strspn(at, "\\")] && strchr(" \t#:", at[strspn(at, "\\")]);
    if (before_special || strchr(" \t#:", *at))
      text_append(arena, rule, "\\", 1);
    if (*at == '$')
      text_append(arena, rule, "$", 1);
    text_append(arena, rule, at, 1);
  }
}

static int write_depfile(const struct invocation *invocation, const devk_result *result,
                         const char *path, const char *output) {
  struct arena *arena = invocation->arena;
  struct text rule = {0};
  const char *target = option_value(invocation, "-MT");
  if (target)
    text_printf(arena, &rule, "%s", target);
  else
    append_for_make(arena, &rule, output);
  text_printf(arena, &rule, ":");
  size_t count;
  const char *const *inputs = devk_result_dependencies(result, &count);
  for (size_t i = 0; i < count; i++) {
    if (strchr(inputs[i], '\n'))
      return fail(DEVK_REFUSED, "a depfile cannot name '%s', which holds a line break", inputs[i]);
    text_printf(arena, &rule, " \\\n  ");
    append_for_make(arena, &rule, inputs[i]);
  }
  text_printf(arena, &rule, "\n");
  return write_output(arena, path, rule.data, rule.size);
}

static const char *depfile_path(const struct invocation *invocation, const char *output) {
  const char *given = option_value(invocation, "-MF");
  if (given || !option_value(invocation, "-MD"))
    return given;
  return with_suffix(invocation->arena,
                     equals(output, "-") ? basename(invocation->sources.items[0].name) : output,
                     ".d");
}

static int write_results(const struct invocation *invocation, const devk_result *result) {
  const char *output = output_path(invocation, result), *depfile = depfile_path(invocation, output);
  if (is_input(result, output) || (depfile && is_input(result, depfile)))
    return fail(DEVK_REFUSED, "'%s' is an input, so it cannot also be an output",
                is_input(result, output) ? output : depfile);
  if (equals(depfile, output) && !equals(output, "-") && !starts_with(output, "/dev/"))
    return fail(DEVK_USAGE, "'%s' cannot be both the output and the depfile", output);
  int status = depfile ? write_depfile(invocation, result, depfile, output) : DEVK_OK;
  if (status != DEVK_OK || option_value(invocation, "-fsyntax-only"))
    return status;
  size_t size;
  const void *code = devk_result_code(result, &size);
  return write_output(invocation->arena, output, code, size);
}

int compile_command(struct arena *arena, char **words) {
  struct invocation invocation = {.arena = arena};
  while (*words)
    words = take_argument(&invocation, words);
  if (!invocation.sources.count && option_value(&invocation, "--print-flags"))
    return deliver(arena, run_compiler(&invocation), "-");
  devk_result *result = run_compiler(&invocation);
  int status =
      devk_result_ok(result) ? write_results(&invocation, result) : (int)devk_result_status(result);
  devk_result_destroy(result);
  return status;
}

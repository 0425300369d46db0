// devk complete WORD...: prints what the last word could become, for the scripts in completion/.
// It prints nothing where a file is wanted.
#include "driver/cli/cli.h"

#include <devk/runtime.h>
#include <stdio.h>
#include <string.h>

static const devk_option *option_at(bool is_run, size_t index) {
  size_t own = 0;
  while (is_run && run_option_at(own))
    own++;
  return index < own ? run_option_at(index) : devk_option_at(index - own);
}

// Only the worker knows the targets, and lists the choices when it is given none of them.
static const char *ask_worker(struct arena *arena, const char *option) {
  static const char lead[] = "the choices are: ";
  devk_compiler *compiler = devk_compiler_create();
  devk_result *result =
      devk_compile(compiler, &(devk_source){"k.c", "", 0}, 1, (const char *[]){option, "?"}, 2);
  const char *list = strstr(devk_result_log(result), lead);
  list = arena_string(arena, list ? list + strlen(lead) : "");
  devk_result_destroy(result);
  devk_compiler_destroy(compiler);
  return list;
}

static const char *values_of(struct arena *arena, const devk_option *option) {
  if (has_word("--target --arch --print-after --ptx-version", option->name))
    return ask_worker(arena, option->name);
  if (!equals(option->name, "--device"))
    return strchr(option->value, '|') ? option->value : "";
  struct text kinds = {0};
  for (size_t i = 0; devk_device_kind(i); i++)
    text_printf(arena, &kinds, "%s ", devk_device_kind(i));
  return arena_format(arena, "%sall", kinds.data);
}

// `typed` ends with the start of a choice; what comes before `start` stays.
static void offer(struct arena *arena, const char *typed, const char *start, const char *choices) {
  start = strrchr(start, ',') ? strrchr(start, ',') + 1 : start;
  for (char *rest = arena_string(arena, choices), *choice; (choice = strsep(&rest, " |\n"));)
    if (*choice && starts_with(choice, start))
      printf("%.*s%s\n", (int)(start - typed), typed, choice);
}

static void complete_option(struct arena *arena, bool is_run, const char *previous,
                            const char *typed) {
  const devk_option *option;
  for (size_t i = 0; (option = option_at(is_run, i)); i++) {
    const char *rest = starts_with(typed, option->name) ? typed + strlen(option->name) : NULL;
    bool is_joined = devk_option_span(option->name) == 1;
    if (option->value && !is_joined && equals(previous, option->name))
      offer(arena, typed, typed, values_of(arena, option));
    else if (option->value && rest && (is_joined || *rest == '='))
      offer(arena, typed, rest + !is_joined, values_of(arena, option));
    else if (*typed == '-')
      offer(arena, typed, typed, option->name);
  }
}

int complete_command(struct arena *arena, char **words) {
  size_t count = 0;
  while (words[count])
    count++;
  const char *typed = count ? words[count - 1] : "";
  for (size_t i = 0; count <= 1 && command_name(i); i++)
    offer(arena, typed, typed, command_name(i));
  if (count == 2 && equals(*words, "cache"))
    offer(arena, typed, typed, "stats clear");
  if (*typed == '-')
    offer(arena, typed, typed,
          has_word("list report", *words) ? "--help --json" : "--help --version");
  complete_option(arena, equals(*words, "run"), count > 1 ? words[count - 2] : "", typed);
  return DEVK_OK;
}

// One table drives parsing, help and suggestions. getopt_long keeps its state in globals, which a
// library shared between threads cannot use.
#include "driver/options.h"

#include <stdlib.h>
#include <string.h>

enum action {
  FLAG,     // sets a bool
  TEXT,     // sets a string
  CHOICE,   // sets a string to one of the words in the placeholder
  NUMBER,   // sets an unsigned from 1 up
  LEVEL,    // -O
  COLLECT,  // adds the value to a list
  FORWARD,  // adds the option and its value to a list, for the front end
  EXTERNAL, // has its effect in the command, which writes the files
};

// A name that ends in '=' takes its value in the same word, as do -W, -O and -cl-. Otherwise the
// value may be the next word, or follow directly (one dash) or after '=' (two dashes).
static const struct option {
  devk_option public;
  enum action action;
  size_t field;
} options[] = {
#define AT(field) offsetof(struct settings, field)
    {{"-o", "OUT", "write to OUT; - is standard output"}, TEXT, AT(output)},
    {{"--target", "NAME", "nvptx (default), amdgpu, spirv or cpu"}, TEXT, AT(target)},
    {{"--arch", "NAME", "such as sm_90 or gfx942; a comma list for a header or fatbin"},
     TEXT,
     AT(arch)},
    {{"--emit", "ptx|cubin|fatbin|hsaco|spv|so|asm|llvm|header|json",
      "the output format; default by OUT's suffix, else by target"},
     TEXT,
     AT(emit)},
    {{"-x", "c|cu|cl|ir", "the language of the inputs; default by suffix"}, CHOICE, AT(language)},
    {{"-I", "DIR", "search DIR for headers"}, FORWARD, AT(source_flags)},
    {{"-isystem", "DIR", "search DIR for system headers"}, FORWARD, AT(source_flags)},
    {{"-iquote", "DIR", "search DIR for \"quoted\" headers"}, FORWARD, AT(source_flags)},
    {{"-idirafter", "DIR", "search DIR after devk's own headers"}, FORWARD, AT(source_flags)},
    {{"-include", "FILE", "include FILE before each input"}, FORWARD, AT(source_flags)},
    {{"-D", "NAME[=VALUE]", "define a macro"}, FORWARD, AT(source_flags)},
    {{"-U", "NAME", "undefine a macro"}, FORWARD, AT(source_flags)},
    {{"-std=", "DIALECT", "the C dialect; default gnu23"}, FORWARD, AT(source_flags)},
    {{"-cl-fast-relaxed-math", NULL, "the same as -ffast-math"}, FLAG, AT(fast_math)},
    {{"-cl-", "OPTION", "OpenCL's build options, such as -cl-std=CL1.2"},
     FORWARD,
     AT(opencl_flags)},
    {{"-W", "WARNING", "any of Clang's warning options"}, FORWARD, AT(warning_flags)},
    {{"-w", NULL, "show no warnings"}, FORWARD, AT(warning_flags)},
    {{"-O", "0|1|2|3", "the optimization level; default 3"}, LEVEL, AT(optimization)},
    {{"-g", NULL, "debug information; lines only, unless with -O0"}, FLAG, AT(debug)},
    {{"-gline-tables-only", NULL, "source lines, for profilers"}, FLAG, AT(line_tables)},
    {{"--check", NULL, "on the cpu, find bad accesses, races and misused barriers"},
     FLAG,
     AT(check)},
    {{"-ffast-math", NULL, "allow approximate floating-point results"}, FLAG, AT(fast_math)},
    {{"-ffp-contract=", "on|off|fast", "fuse multiply and add; default on"},
     CHOICE,
     AT(fp_contract)},
    {{"-ffile-prefix-map=", "OLD=NEW", "rewrite paths in the output"}, FORWARD, AT(source_flags)},
    {{"--math", "builtin|libdevice", "devk's math library, or the CUDA toolkit's"},
     CHOICE,
     AT(math)},
    {{"--bind", "[KERNEL.]PARAM=VALUE", "specialize kernels on a scalar argument"},
     COLLECT,
     AT(binds)},
    {{"--maxrregcount", "N", "the most registers a thread may use"}, NUMBER, AT(max_registers)},
    {{"--ptx-version", "X.Y", "the lowest PTX version to declare"}, TEXT, AT(isa_version)},
    {{"--keep-all", NULL, "keep every external symbol; no kernel is needed"}, FLAG, AT(keep_all)},
    {{"-E", NULL, "only preprocess"}, FLAG, AT(preprocess_only)},
    {{"-fsyntax-only", NULL, "only check the source"}, FLAG, AT(syntax_only)},
    {{"--print-flags", NULL, "only print the flags that an editor needs"}, FLAG, AT(print_flags)},
    {{"-MD", NULL, "also write a Make depfile"}, EXTERNAL, 0},
    {{"-MF", "FILE", "the depfile's path; default OUT with the suffix .d"}, EXTERNAL, 0},
    {{"-MT", "TARGET", "the depfile's target; default OUT"}, EXTERNAL, 0},
    {{"-j", "N", "use at most N threads; default all cores"}, NUMBER, AT(jobs)},
    {{"--no-cache", NULL, "neither read nor write the cache"}, FLAG, AT(no_cache)},
    {{"--time-limit", "SECONDS", "refuse a longer compile; default 300"}, NUMBER, AT(time_limit)},
    {{"--memory-limit", "MB", "refuse a larger compile; default 4096"}, NUMBER, AT(memory_limit)},
    {{"--color", "always|never", "colour diagnostics; default on a terminal"}, CHOICE, AT(color)},
    {{"--print-after", "PASS", "print the IR after a pass, or after all"},
     COLLECT,
     AT(print_after)},
    {{"--time-passes", NULL, "print how long each pass takes"}, FLAG, AT(time_passes)},
    {{"--verify-passes", NULL, "verify the IR after each pass"}, FLAG, AT(verify_passes)},
#undef AT
};

static bool is_joined_only(const struct option *option) {
  return ends_with(option->public.name, "=") || has_word("-W -O -cl-", option->public.name);
}

// Sets `value` to what follows the name in the same word, or to null.
static const struct option *match(const char *word, const char **value) {
  for (const struct option *option = options; option < options + COUNT(options); option++) {
    const char *name = option->public.name;
    if (!starts_with(word, name))
      continue;
    const char *rest = word + strlen(name);
    bool is_long = name[1] == '-';
    if (*rest && (!option->public.value || (is_long && *rest != '=')))
      continue;
    *value = *rest || is_joined_only(option) ? rest + is_long : NULL;
    return option;
  }
  return NULL;
}

const devk_option *devk_option_at(size_t index) {
  return index < COUNT(options) ? &options[index].public : NULL;
}

size_t devk_option_span(const char *word) {
  const char *value;
  const struct option *option = match(word, &value);
  if (!option)
    return 0;
  return option->public.value && !value ? 2 : 1;
}

static bool reject_word(struct diagnostics *out, const char *word) {
  struct text names = {0};
  for (size_t i = 0; i < COUNT(options); i++)
    text_printf(out->arena, &names, "%s ", options[i].public.name);
  const char *name = arena_copy(out->arena, word, strcspn(word, "="));
  return report_failure(out, DEVK_USAGE, "unknown option '%s'%s", word,
                        strlen(name) > 2 ? suggestion(out->arena, name, names.data) : "");
}

static bool check_choice(struct diagnostics *out, const struct option *option, const char *value) {
  char *choices = arena_string(out->arena, option->public.value);
  for (char *bar = choices; (bar = strchr(bar, '|'));)
    *bar = ' ';
  return has_word(choices, value) ||
         report_failure(out, DEVK_USAGE, "'%s' takes %s, not '%s'%s", option->public.name,
                        option->public.value, value, suggestion(out->arena, value, choices));
}

static bool read_number(struct diagnostics *out, const struct option *option, const char *value,
                        unsigned *field) {
  char *end;
  long number = strtol(value, &end, 10);
  if (*end || number < 1 || number > 1 << 30)
    return report_failure(out, DEVK_USAGE, "'%s' takes a positive whole number, not '%s'",
                          option->public.name, value);
  *field = (unsigned)number;
  return true;
}

static void forward(struct arena *arena, const struct option *option, const char *value,
                    string_list *list) {
  if (is_joined_only(option) || !option->public.value) {
    PUSH(arena, list, arena_format(arena, "%s%s", option->public.name, value));
    return;
  }
  PUSH(arena, list, option->public.name);
  PUSH(arena, list, value);
}

static bool apply(struct diagnostics *out, const struct option *option, const char *value,
                  void *field) {
  switch (option->action) {
  case FLAG:
    *(bool *)field = true;
    return true;
  case TEXT:
  case CHOICE:
    *(const char **)field = value;
    return option->action == TEXT || check_choice(out, option, value);
  case NUMBER:
    return read_number(out, option, value, field);
  case LEVEL:
    *(unsigned *)field = (unsigned)(*value - '0');
    return check_choice(out, option, value);
  case COLLECT:
    PUSH(out->arena, (string_list *)field, value);
    return true;
  case FORWARD:
    forward(out->arena, option, value, field);
    return true;
  default:
    return true;
  }
}

bool parse_options(const char *const *words, size_t count, struct settings *settings,
                   struct diagnostics *out) {
  *settings = (struct settings){.optimization = 3, .time_limit = 300, .memory_limit = 4096};
  for (size_t i = 0; i < count; i++) {
    const char *value;
    const struct option *option = match(words[i], &value);
    if (!option)
      return reject_word(out, words[i]);
    if (option->public.value && !value && ++i == count)
      return report_failure(out, DEVK_USAGE, "'%s' needs a value: %s", option->public.name,
                            option->public.value);
    if (!option->public.value)
      value = "";
    if (!apply(out, option, value ? value : words[i], (char *)settings + option->field))
      return false;
    out->color = equals(settings->color, "always");
  }
  return true;
}

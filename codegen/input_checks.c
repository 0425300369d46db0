// Turns away input on which Clang or LLVM would spend minutes, or whose errors would not say what
// is wrong with it.
#include "codegen/build.h"
#include "support/task.h"

#include <string.h>

enum {
  DEEPEST_BRACKET = 2048,   // as in Clang
  DEEPEST_STACK = 32 << 20, // four times what Clang itself runs on
  MACRO_STEPS_PER_MEGABYTE = 2500,
};

bool check_is_text(struct build *build, devk_source *source) {
  // A caller may have counted a string's terminator, as sizeof does.
  source->size -= source->size && !source->text[source->size - 1];
  if (!memchr(source->text, 0, source->size))
    return true;
  bool utf16 = starts_with(source->text, "\xff\xfe") || starts_with(source->text, "\xfe\xff");
  report(build->diagnostics, DEVK_ERROR, (struct place){source->name, 1, 1}, "%s",
         utf16 ? "the file is UTF-16; save it as UTF-8" : "the file is binary, not source text");
  return false;
}

// Strings in IR have no escaped quote.
bool check_ir_brackets(struct build *build, devk_source source) {
  unsigned line = 1, depth = 0;
  for (const char *at = source.text; *(at += strcspn(at, "\n\";([{<>}])")); at++) {
    if (*at == '"' || *at == ';') {
      at += strcspn(at + 1, *at == '"' ? "\"" : "\r\n");
      at += at[1] == '"';
    } else if (*at == '\n') {
      line++;
    } else if (!strchr("([{<", *at)) {
      depth -= depth > 0;
    } else if (++depth > DEEPEST_BRACKET) {
      report(build->diagnostics, DEVK_ERROR, (struct place){source.name, line, 1},
             "bracket nesting level exceeded maximum of %d", DEEPEST_BRACKET);
      return false;
    }
  }
  return true;
}

void check_progress(struct build *build, size_t macro_steps, struct place place) {
  size_t most_steps = (size_t)build->settings->memory_limit * MACRO_STEPS_PER_MEGABYTE;
  if (macro_steps > most_steps)
    report(build->diagnostics, DEVK_ERROR, place,
           "expanding this macro takes over %zu tokens; --memory-limit allows %d for each MB",
           most_steps, MACRO_STEPS_PER_MEGABYTE);
  else if (task_stack_used() > DEEPEST_STACK)
    report(build->diagnostics, DEVK_ERROR, place, "this code is nested too deeply to compile");
  else
    return;
  abandon_build();
}

// OpenCL's printf prints vectors, as in %v4hlf; C's gets one conversion for each lane.
#include "codegen/opencl_builtins.h"

#include <string.h>

struct translation {
  struct arena *arena;
  const struct bridge_builtin *call;
  size_t next; // argument
  struct text format, arguments;
};

static void add_text(struct translation *to, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    text_printf(to->arena, &to->format, "\\%03o", (unsigned char)text[i]);
}

// Not every target's printf narrows a value for h and hh, and none knows hl.
static const char *lane_cast(const char *length, char letter) {
  bool is_signed = strchr("di", letter);
  if (!strchr("diouxX", letter))
    return "(double)";
  if (starts_with(length, "hh"))
    return is_signed ? "(char)" : "(unsigned char)";
  if (*length == 'h' && length[1] != 'l')
    return is_signed ? "(short)" : "(unsigned short)";
  return "";
}

// `at` is at the percent sign. Returns what follows the conversion.
static const char *add_conversion(struct translation *to, const char *at) {
  size_t head = 1 + strspn(at + 1, "-+ #0123456789.*");
  const char *length = at + head + (at[head] == 'v' ? 1 + strspn(at + head + 1, "0123456789") : 0);
  const char *letter = length + strspn(length, "hl");
  for (const char *star = at; star < at + head && to->next < to->call->param_count; star++)
    if (*star == '*')
      text_printf(to->arena, &to->arguments, ", a%zu", to->next++);
  // Clang has warned of a missing argument; the conversion is left out.
  if (!*letter || to->next == to->call->param_count)
    return letter + (*letter != 0);
  struct bridge_type type = to->call->params[to->next];
  bool is_long = ends_with(type.scalar, "long") && strchr("diouxX", *letter);
  unsigned lanes = type.space ? 1 : type.lanes;
  for (unsigned lane = 0; lane < lanes; lane++) {
    add_text(to, ",", lane > 0);
    add_text(to, at, head);
    add_text(to, "ll", is_long ? 2 : 0);
    add_text(to, letter, 1);
    const char *cast = type.space ? "(void *)" : *letter == 'c' ? "" : lane_cast(length, *letter);
    text_printf(to->arena, &to->arguments, lanes > 1 ? ", %sa%zu[%u]" : ", %sa%zu", cast, to->next,
                lane);
  }
  to->next++;
  return letter + 1;
}

const char *translate_printf(struct arena *arena, const struct bridge_builtin *call) {
  struct translation to = {arena, call, 1, {.data = ""}, {.data = ""}};
  if (!call->format) {
    for (size_t i = 1; i < call->param_count; i++)
      text_printf(arena, &to.arguments, ", a%zu", i);
    return arena_format(arena, "(constant char *)(unsigned long)a0%s", to.arguments.data);
  }
  for (const char *at = call->format; *at;) {
    size_t plain = starts_with(at, "%%") ? 2 : strcspn(at, "%");
    add_text(&to, at, plain);
    at = plain ? at + plain : add_conversion(&to, at);
  }
  return arena_format(arena, "\"%s\"%s", to.format.data, to.arguments.data);
}

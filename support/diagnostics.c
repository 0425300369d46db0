#include "support/diagnostics.h"

static void raise_status(struct diagnostics *out, devk_status status) {
  if (status > out->status)
    out->status = status;
}

void report_rendered(struct diagnostics *out, devk_diagnostic diagnostic, const char *rendered) {
  diagnostic.file = arena_string(out->arena, diagnostic.file ? diagnostic.file : "");
  diagnostic.message = arena_string(out->arena, diagnostic.message);
  PUSH(out->arena, &out->list, diagnostic);
  text_printf(out->arena, &out->log, "%s", rendered);
  if (diagnostic.severity == DEVK_ERROR)
    raise_status(out, DEVK_REFUSED);
}

static const char *render_place(struct arena *arena, struct place place) {
  if (!place.file || !*place.file)
    return "devk";
  if (!place.line)
    return place.file;
  return arena_format(arena, "%s:%u:%u", place.file, place.line, place.column ? place.column : 1);
}

void report(struct diagnostics *out, devk_severity severity, struct place place, const char *format,
            ...) {
  static const char *const labels[] = {"note", "warning", "error"};
  static const char *const colors[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(out->arena, format, arguments);
  va_end(arguments);
  const char *rendered =
      arena_format(out->arena, "%s%s: %s%s:%s %s\n", out->color ? "\033[1m" : "",
                   render_place(out->arena, place), out->color ? colors[severity] : "",
                   labels[severity], out->color ? "\033[0m" : "", message);
  report_rendered(out, (devk_diagnostic){severity, place.file, place.line, place.column, message},
                  rendered);
}

bool report_failure(struct diagnostics *out, devk_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(out, DEVK_ERROR, (struct place){0}, "%s", arena_vformat(out->arena, format, arguments));
  va_end(arguments);
  raise_status(out, status);
  return false;
}

void diagnostics_append(struct diagnostics *out, const struct diagnostics *more) {
  EACH(diagnostic, more->list) {
    report_rendered(out, *diagnostic, "");
  }
  text_append(out->arena, &out->log, more->log.data, more->log.size);
  raise_status(out, more->status);
}

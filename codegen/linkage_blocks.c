// CUDA sources wrap kernels in `extern "C"`, which means nothing in C and does not parse there.
// It is overwritten with spaces, so that every line and column stays where it was.
#include "codegen/build.h"

#include <ctype.h>
#include <string.h>

static char *skip_blanks(char *at) {
  for (;;) {
    if (isspace((unsigned char)*at) || (at[0] == '\\' && isspace((unsigned char)at[1]))) {
      at++;
    } else if (starts_with(at, "\u00a0")) {
      at += strlen("\u00a0");
    } else if (starts_with(at, "//")) {
      at += strcspn(at, "\r\n");
    } else if (starts_with(at, "/*")) {
      char *end = strstr(at + 2, "*/");
      at = end ? end + 2 : at + strlen(at);
    } else {
      return at;
    }
  }
}

static char *skip_literal(char *at) {
  char quote = *at++;
  for (; *at && *at != quote && *at != '\n' && *at != '\r'; at++)
    at += at[0] == '\\' && at[1];
  return at + (*at == quote);
}

// A quote inside a number, as in 1'000, separates digits.
static char *next_token(char *at) {
  if (*at == '"' || *at == '\'')
    return skip_blanks(skip_literal(at));
  if (!is_word_part(*at))
    return skip_blanks(at + 1);
  bool number = isdigit((unsigned char)*at);
  while (is_word_part(*at) || (number && *at == '\''))
    at++;
  return skip_blanks(at);
}

static void blank_braces(char *open) {
  size_t depth = 0;
  for (char *at = open; *at; at = next_token(at)) {
    depth += *at == '{';
    if (*at == '}' && --depth == 0) {
      *open = *at = ' ';
      return;
    }
  }
}

const char *blank_linkage_blocks(struct arena *arena, const char *text, size_t size) {
  static const char keyword[] = "extern", language[] = "\"C\"";
  if (!memmem(text, size, language, strlen(language)))
    return NULL;
  char *copy = arena_copy(arena, text, size);
  for (char *at = skip_blanks(copy), *next; *at; at = next) {
    next = next_token(at);
    if (!starts_with(at, keyword) || is_word_part(at[strlen(keyword)]) ||
        !starts_with(next, language))
      continue;
    char *after = next_token(next);
    memset(next, ' ', strlen(language));
    // Before a single declaration the keyword keeps its meaning in C.
    if (*after == '{' || starts_with(after, keyword)) {
      memset(at, ' ', strlen(keyword));
      if (*after == '{')
        blank_braces(after);
    }
    next = skip_blanks(after);
  }
  return copy;
}

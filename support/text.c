#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

char *text_reserve(struct arena *arena, struct text *text, size_t size) {
  if (text->size + size >= text->capacity) {
    text->capacity = 2 * text->size + size + 64;
    char *grown = arena_alloc(arena, text->capacity, 1);
    text->data = text->size ? memcpy(grown, text->data, text->size) : grown;
  }
  return text->data + text->size;
}

void text_append(struct arena *arena, struct text *text, const void *bytes, size_t size) {
  char *end = text_reserve(arena, text, size);
  if (size)
    memcpy(end, bytes, size);
  end[size] = 0;
  text->size += size;
}

void text_printf(struct arena *arena, struct text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *piece = arena_vformat(arena, format, arguments);
  va_end(arguments);
  text_append(arena, text, piece, strlen(piece));
}

const char *environment(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

bool equals(const char *left, const char *right) {
  return left && right && strcmp(left, right) == 0;
}

bool starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
  size_t length = strlen(string), tail = strlen(suffix);
  return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

const char *in_capitals(struct arena *arena, const char *string) {
  char *copy = arena_string(arena, string);
  for (char *at = copy; *at; at++)
    *at = (char)toupper((unsigned char)*at);
  return copy;
}

bool is_word_part(char c) { return isalnum((unsigned char)c) || c == '_' || c == '$'; }

size_t word_length(const char *text) {
  size_t length = 0;
  while (is_word_part(text[length]))
    length++;
  return length;
}

bool has_word(const char *words, const char *word) {
  size_t length = strlen(word);
  if (!length || strchr(word, ' '))
    return false;
  for (const char *at = words; (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
      return true;
  return false;
}

void split_words(struct arena *arena, const char *words, string_list *out) {
  while (*(words += strspn(words, " "))) {
    size_t length = strcspn(words, " ");
    PUSH(arena, out, arena_copy(arena, words, length));
    words += length;
  }
}

static size_t edit_distance(struct arena *arena, const char *from, const char *to) {
  size_t length = strlen(to), *row = NEW(arena, size_t, length + 1);
  for (size_t column = 0; column <= length; column++)
    row[column] = column;
  for (; *from; from++) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column <= length; column++) {
      size_t replaced = diagonal + (*from != to[column - 1]);
      diagonal = row[column];
      row[column] = MIN(replaced, MIN(row[column], row[column - 1]) + 1);
    }
  }
  return row[length];
}

const char *suggestion(struct arena *arena, const char *typed, const char *words) {
  string_list candidates = {0};
  split_words(arena, words, &candidates);
  const char *best = NULL;
  size_t best_distance = MIN(strlen(typed) / 2, 2) + 1;
  EACH(candidate, candidates) {
    size_t distance = edit_distance(arena, typed, *candidate);
    if (distance < best_distance) {
      best = *candidate;
      best_distance = distance;
    }
  }
  return best ? arena_format(arena, "; did you mean '%s'?", best) : "";
}

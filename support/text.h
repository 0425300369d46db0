// Byte buffers that grow in an arena, and small string helpers.
#pragma once

#include "support/arena.h"

#include <stdbool.h>

// All zeros is the empty text. Once it holds anything, a NUL byte follows the data.
struct text {
  char *data;
  size_t size, capacity;
};

// Makes room for `size` more bytes and returns where they go; the caller then adds to text->size.
char *text_reserve(struct arena *arena, struct text *text, size_t size);
void text_append(struct arena *arena, struct text *text, const void *bytes, size_t size);
[[gnu::format(printf, 3, 4)]] void text_printf(struct arena *arena, struct text *text,
                                               const char *format, ...);

// The value of an environment variable; null if it is unset or empty.
const char *environment(const char *name);
bool equals(const char *left, const char *right); // false if either is null
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
const char *in_capitals(struct arena *arena, const char *string);
// A word is a C identifier or a run of digits and letters.
bool is_word_part(char c);
size_t word_length(const char *text);
// `words` is a space-separated list.
bool has_word(const char *words, const char *word);
void split_words(struct arena *arena, const char *words, string_list *out);
// "; did you mean 'x'?" for the word nearest to `typed`, or "" if none is near.
const char *suggestion(struct arena *arena, const char *typed, const char *words);

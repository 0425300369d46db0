// <string.h> and <ctype.h>, on every pair of some awkward strings.
#define _GNU_SOURCE
#include "program.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const samples[] = {"", "a", "ab", "aab", "AB", "b,a,,b", ",", "\xff\x80"};

#define SIGN(x) NUMBER(((x) > 0) - ((x) < 0))
#define PLACE(found, base) NUMBER((found) ? (const char *)(found) - (base) : -1)

static void compare_and_search(const char *a, const char *b) {
  size_t both = strnlen(a, strlen(b)) + 1;
  SIGN(strcmp(a, b));
  SIGN(strcoll(a, b));
  SIGN(strncmp(a, b, 1 + zero));
  SIGN(strcasecmp(a, b));
  SIGN(strncasecmp(a, b, 1 + zero));
  SIGN(memcmp(a, b, both));
  NUMBER(strspn(a, b));
  NUMBER(strcspn(a, b));
  PLACE(strstr(a, b), a);
  PLACE(strpbrk(a, b), a);
  PLACE(strchr(a, *b), a);
  PLACE(strrchr(a, *b), a);
  PLACE(memchr(a, *b, strlen(a)), a);
}

static void copy(const char *a, const char *b) {
  char text[32] = "##############################", *rest = NULL;
  TEXT(strncpy(text, a, 3 + zero));
  NUMBER(text[2]);
  TEXT(strncat(strcat(strcpy(text, a), b), a, 2 + zero));
  for (char *token = strtok_r(text, b, &rest); token; token = strtok_r(NULL, b, &rest))
    TEXT(token);
  NUMBER(strxfrm(text, a, sizeof text));
  TEXT(text);
  char *end = memccpy(text, a, *b, strlen(a)), *duplicate = strndup(a, strlen(b));
  PLACE(end, text);
  TEXT(duplicate);
  free(duplicate);
}

static void copy_through_pointers(void) {
  void *(*volatile copier)(void *, const void *, size_t) = memmove;
  void *(*volatile filler)(void *, int, size_t) = memset;
  char text[] = "0123456789";
  TEXT(copier(text + 2, text, 6));
  TEXT(copier(text, text + 3, 6));
  copier = memcpy;
  TEXT(copier(text, text + 7, 2));
  TEXT(filler(text + 1, 256 + 'x', 3));
}

static void run(void) {
  enum { COUNT = sizeof samples / sizeof *samples };
  for (int i = zero; i < COUNT * COUNT; i++) {
    compare_and_search(samples[i / COUNT], samples[i % COUNT]);
    copy(samples[i / COUNT], samples[i % COUNT]);
  }
  copy_through_pointers();
  for (int c = zero - 1; c < 256; c++) {
    NUMBER(!isalnum(c) | !isalpha(c) << 1 | !isblank(c) << 2 | !iscntrl(c) << 3 | !isdigit(c) << 4 |
           !isgraph(c) << 5 | !islower(c) << 6 | !isprint(c) << 7 | !ispunct(c) << 8 |
           !isspace(c) << 9 | !isupper(c) << 10 | !isxdigit(c) << 11);
    NUMBER(tolower(c) * 256 + toupper(c));
  }
}

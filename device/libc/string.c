/* The functions on strings, in the "C" locale. */
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

size_t strnlen(const char *text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length])
    length++;
  return length;
}

char *stpcpy(char *restrict to, const char *restrict from) {
  while ((*to = *from++))
    to++;
  return to;
}

char *strcpy(char *restrict to, const char *restrict from) {
  stpcpy(to, from);
  return to;
}

char *stpncpy(char *restrict to, const char *restrict from, size_t size) {
  size_t length = strnlen(from, size);
  bzero(mempcpy(to, from, length), size - length);
  return to + length;
}

char *strncpy(char *restrict to, const char *restrict from, size_t size) {
  stpncpy(to, from, size);
  return to;
}

char *strcat(char *restrict to, const char *restrict from) {
  stpcpy(to + strlen(to), from);
  return to;
}

char *strncat(char *restrict to, const char *restrict from, size_t limit) {
  *(char *)mempcpy(to + strlen(to), from, strnlen(from, limit)) = '\0';
  return to;
}

char *strndup(const char *text, size_t limit) {
  size_t length = strnlen(text, limit);
  char *copy = malloc(length + 1);
  if (copy)
    *(char *)mempcpy(copy, text, length) = '\0';
  return copy;
}

char *strdup(const char *text) { return strndup(text, SIZE_MAX); }

static int compare(const char *left, const char *right, size_t limit, bool fold_case) {
  for (size_t i = 0; i < limit; i++) {
    int a = (unsigned char)left[i], b = (unsigned char)right[i];
    int difference = fold_case ? tolower(a) - tolower(b) : a - b;
    if (difference || !a)
      return difference;
  }
  return 0;
}

int strcmp(const char *a, const char *b) { return compare(a, b, SIZE_MAX, false); }
int strncmp(const char *a, const char *b, size_t limit) { return compare(a, b, limit, false); }
int strcasecmp(const char *a, const char *b) { return compare(a, b, SIZE_MAX, true); }
int strncasecmp(const char *a, const char *b, size_t limit) { return compare(a, b, limit, true); }
int strcoll(const char *a, const char *b) { return strcmp(a, b); }

size_t strxfrm(char *restrict to, const char *restrict from, size_t size) {
  size_t length = strlen(from);
  if (length < size)
    stpcpy(to, from);
  return length;
}

char *strchrnul(const char *text, int c) {
  while (*text && *text != (char)c)
    text++;
  return (char *)text;
}

char *strchr(const char *text, int c) {
  char *found = strchrnul(text, c);
  return *found == (char)c ? found : NULL;
}

char *strrchr(const char *text, int c) { return memrchr(text, c, strlen(text) + 1); }

static size_t span(const char *text, const char *set, bool inside) {
  size_t length = 0;
  while (text[length] && (strchr(set, text[length]) != NULL) == inside)
    length++;
  return length;
}

size_t strspn(const char *text, const char *set) { return span(text, set, true); }
size_t strcspn(const char *text, const char *set) { return span(text, set, false); }

char *strpbrk(const char *text, const char *set) {
  text += strcspn(text, set);
  return *text ? (char *)text : NULL;
}

char *strstr(const char *text, const char *wanted) {
  size_t length = strlen(wanted);
  for (; strncmp(text, wanted, length) != 0; text++)
    if (!*text)
      return NULL;
  return (char *)text;
}

char *strtok_r(char *restrict text, const char *restrict separators, char **restrict rest) {
  char *token = text ? text : *rest;
  token += strspn(token, separators);
  *rest = token + strcspn(token, separators);
  if (**rest)
    *(*rest)++ = '\0';
  return *token ? token : NULL;
}

char *strsep(char **restrict rest, const char *restrict separators) {
  char *token = *rest;
  if (token && (*rest = strpbrk(token, separators)))
    *(*rest)++ = '\0';
  return token;
}

void *memmem(const void *bytes, size_t size, const void *wanted, size_t length) {
  for (const char *at = bytes; size >= length; at++, size--)
    if (memcmp(at, wanted, length) == 0)
      return (void *)at;
  return NULL;
}

/* The functions on bytes. Clang expands direct calls of memcpy, memmove and memset itself; these
 * serve calls through a pointer. */
#include <stdint.h>
#include <string.h>

typedef unsigned char byte;

/* Keeps the optimizer from turning a loop back into a call of the function that holds it. */
#define PLAIN_LOOP __attribute__((no_builtin("memcpy", "memmove", "memset")))

PLAIN_LOOP void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((byte *)to)[i] = ((const byte *)from)[i];
  return to;
}

PLAIN_LOOP void *memmove(void *to, const void *from, size_t size) {
  bool forward = (uintptr_t)to < (uintptr_t)from;
  for (size_t i = 0; i < size; i++) {
    size_t at = forward ? i : size - 1 - i;
    ((byte *)to)[at] = ((const byte *)from)[at];
  }
  return to;
}

PLAIN_LOOP void *memset(void *to, int value, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((byte *)to)[i] = value;
  return to;
}

int memcmp(const void *left, const void *right, size_t size) {
  const byte *a = left, *b = right;
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

void *memchr(const void *bytes, int value, size_t size) {
  for (const byte *at = bytes; size--; at++)
    if (*at == (byte)value)
      return (void *)at;
  return NULL;
}

void *memrchr(const void *bytes, int value, size_t size) {
  while (size--)
    if (((const byte *)bytes)[size] == (byte)value)
      return (byte *)bytes + size;
  return NULL;
}

void *mempcpy(void *restrict to, const void *restrict from, size_t size) {
  return (byte *)__builtin_memcpy(to, from, size) + size;
}

void *memccpy(void *restrict to, const void *restrict from, int stop, size_t size) {
  const byte *found = memchr(from, stop, size);
  void *end = mempcpy(to, from, found ? (size_t)(found - (const byte *)from) + 1 : size);
  return found ? end : NULL;
}

int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }
void bzero(void *to, size_t size) { __builtin_memset(to, 0, size); }

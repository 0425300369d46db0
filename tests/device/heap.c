// A heap for the programs, which have one thread, on targets that have none. It never frees.
#include <stdlib.h>
#include <string.h>

enum { HEADER = 16 };
alignas(HEADER) static char memory[8 << 20];
static size_t used;

void *malloc(size_t size) {
  if (size > sizeof memory || used + size + 2 * HEADER > sizeof memory)
    return nullptr;
  char *block = memory + used + HEADER;
  memcpy(block - HEADER, &size, sizeof size);
  used += (size + 2 * HEADER - 1) / HEADER * HEADER;
  return block;
}

void free(void *) {}

void *realloc(void *old, size_t size) {
  size_t kept = old ? *(size_t *)((char *)old - HEADER) : 0;
  void *block = malloc(size);
  return block && old ? memcpy(block, old, kept < size ? kept : size) : block;
}

// The library's versions of these call only the library's malloc. Fresh memory is zero.
void *calloc(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? nullptr : malloc(size);
}

char *strndup(const char *text, size_t most) {
  size_t length = strnlen(text, most);
  return memcpy(malloc(length + 1), text, length);
}

char *strdup(const char *text) { return strndup(text, strlen(text)); }

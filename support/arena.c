#include "support/arena.h"

#include <errno.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 16 * 1024 };

struct arena_block {
  struct arena_block *previous;
  alignas(max_align_t) char bytes[];
};

static _Noreturn void fail(struct arena *arena) {
  if (arena->out_of_memory)
    longjmp(*arena->out_of_memory, 1);
  errno = ENOMEM;
  abort();
}

static char *add_block(struct arena *arena, size_t size) {
  struct arena_block *block = calloc(1, sizeof *block + size);
  if (!block)
    fail(arena);
  block->previous = arena->blocks;
  arena->blocks = block;
  return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size) {
  if (__builtin_mul_overflow(count, size, &size) || size > SIZE_MAX / 2)
    fail(arena);
#ifdef DEVK_SANITIZED
  // A sanitizer sees an overrun only at the end of a block.
  if (!arena->room)
    return add_block(arena, size);
#endif
  size = (size + alignof(max_align_t)) & -alignof(max_align_t);
  if (size > BLOCK_SIZE / 4)
    return add_block(arena, size);
  if (size > arena->room) {
    arena->next = add_block(arena, BLOCK_SIZE);
    arena->room = BLOCK_SIZE;
  }
  arena->next += size;
  arena->room -= size;
  return arena->next - size;
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size) {
  char *copy = arena_alloc(arena, size + 1, 1);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(struct arena *arena, const char *string) {
  return arena_copy(arena, string, strlen(string));
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  size_t size = length < 0 ? 1 : (size_t)length + 1;
  char *string = arena_alloc(arena, size, 1);
  vsnprintf(string, size, format, arguments);
  return string;
}

char *arena_format(struct arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *string = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return string;
}

void *arena_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
  if (count < *capacity)
    return items;
  *capacity = count ? 2 * count : 8;
  void *grown = arena_alloc(arena, *capacity, size);
  return count ? memcpy(grown, items, count * size) : grown;
}

void arena_free(struct arena *arena) {
  for (struct arena_block *block = arena->blocks, *previous; block; block = previous) {
    previous = block->previous;
    free(block);
  }
  *arena = (struct arena){0};
}

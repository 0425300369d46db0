/* The heap of a module that calls realloc or asks for alignment; see codegen/passes/heap.c. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Lies just before each block. Its size is also the alignment of what malloc gives. */
typedef struct {
  void *start;
  size_t size;
} header;

static header *header_of(void *block) { return (header *)block - 1; }

void *__devk_sized_aligned_alloc(size_t alignment, size_t size) {
  size_t room = alignment > sizeof(header) ? alignment : sizeof(header), total = 0;
  if (__builtin_popcountg(alignment) != 1 || __builtin_add_overflow(size, room, &total))
    return NULL;
  char *start = malloc(total);
  if (!start)
    return NULL;
  char *block = __builtin_align_down(start + room, room);
  *header_of(block) = (header){start, size};
  return block;
}

void *__devk_sized_malloc(size_t size) { return __devk_sized_aligned_alloc(1, size); }

int __devk_sized_posix_memalign(void **result, size_t alignment, size_t size) {
  if (__builtin_popcountg(alignment) != 1 || alignment < sizeof(void *))
    return EINVAL;
  void *block = __devk_sized_aligned_alloc(alignment, size);
  *result = block ? block : *result;
  return block ? 0 : ENOMEM;
}

[[gnu::always_inline]] void __devk_sized_free(void *block) {
  if (block)
    free(header_of(block)->start);
}

void *__devk_sized_calloc(size_t count, size_t size) {
  size_t total = 0;
  void *block = __builtin_mul_overflow(count, size, &total) ? NULL : __devk_sized_malloc(total);
  return block ? __builtin_memset(block, 0, total) : NULL;
}

void *__devk_sized_realloc(void *block, size_t size) {
  void *fresh = __devk_sized_malloc(size);
  if (!fresh || !block)
    return fresh;
  __builtin_memcpy(fresh, block, __builtin_elementwise_min(size, header_of(block)->size));
  __devk_sized_free(block);
  return fresh;
}

char *__devk_sized_strndup(const char *text, size_t limit) {
  size_t length = strnlen(text, limit);
  char *copy = __devk_sized_calloc(length + 1, 1);
  return copy ? __builtin_memcpy(copy, text, length) : NULL;
}

char *__devk_sized_strdup(const char *text) { return __devk_sized_strndup(text, SIZE_MAX); }

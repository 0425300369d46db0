// An arena owns everything that one compile allocates and frees it all at once.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

struct arena {
  struct arena_block *blocks;
  char *next;
  size_t room;
  jmp_buf *out_of_memory; // where to go when malloc fails; without one, the process aborts
};

// The memory is zeroed and aligned for any type.
void *arena_alloc(struct arena *arena, size_t count, size_t size);
// The copy is followed by a NUL byte.
char *arena_copy(struct arena *arena, const void *bytes, size_t size);
char *arena_string(struct arena *arena, const char *string);
[[gnu::format(printf, 2, 3)]] char *arena_format(struct arena *arena, const char *format, ...);
[[gnu::format(printf, 2, 0)]] char *arena_vformat(struct arena *arena, const char *format,
                                                  va_list arguments);
void arena_free(struct arena *arena);

#define NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

// A growable array in an arena. All zeros is the empty list.
#define LIST(type)                                                                                 \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

#define PUSH(arena, list, ...)                                                                     \
  do {                                                                                             \
    __typeof__(*(list)->items) pushed = __VA_ARGS__;                                               \
    (list)->items = (__typeof__((list)->items))arena_grow(                                         \
        arena, (void *)(list)->items, (list)->count, &(list)->capacity, sizeof pushed);            \
    (list)->items[(list)->count++] = pushed;                                                       \
  } while (0)

// Visits a pointer to each item. The list must not grow meanwhile.
#define EACH(item, list)                                                                           \
  for (__typeof__(*(list).items) *item = (list).items;                                             \
       (item) && (item) < (list).items + (list).count; (item)++)

void *arena_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size);

typedef LIST(const char *) string_list;

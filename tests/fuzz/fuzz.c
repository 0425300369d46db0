// Gives each input an arena that runs out early, so that no input can ask for gigabytes.
#include "tests/fuzz/fuzz.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BLOCK = 256 << 10 };

// The code under test calls this in place of calloc.
void *limited_calloc(size_t count, size_t size) {
  return size > LARGEST_BLOCK ? NULL : calloc(count, size);
}

string_list lines_of(struct arena *arena, struct text input) {
  string_list lines = {0};
  for (char *rest = arena_string(arena, input.data); rest;)
    PUSH(arena, &lines, arena_string(arena, strsep(&rest, "\n")));
  return lines;
}

bool same_bytes(struct text left, struct text right) {
  return left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static struct arena arena;
  static jmp_buf out_of_memory;
  arena.out_of_memory = &out_of_memory;
  if (!setjmp(out_of_memory))
    fuzz(&arena, (struct text){.data = arena_copy(&arena, bytes, size), .size = size});
  arena_free(&arena);
  return 0;
}

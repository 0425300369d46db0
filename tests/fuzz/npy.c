// The input is a .npy file. Whatever is read must be written so that it reads back the same.
#include "driver/cli/run.h"
#include "tests/fuzz/fuzz.h"

static struct text bytes_of(const struct array *array) {
  return (struct text){.data = array->bytes, .size = array->count * array->element.size};
}

void fuzz(struct arena *arena, struct text input) {
  static const struct element elements[] = {
      {DEVK_KIND_UNSIGNED, 0}, {DEVK_KIND_SIGNED, 2}, {DEVK_KIND_FLOAT, 4}, {DEVK_KIND_BYTES, 8}};
  for (size_t i = 0; i < COUNT(elements); i++) {
    struct array array = {.element = elements[i]}, again = array;
    if (read_npy(arena, input, &array))
      continue;
    REQUIRE(bytes_of(&array).size < input.size);
    REQUIRE(!read_npy(arena, write_npy(arena, &array), &again));
    REQUIRE(same_bytes(bytes_of(&array), bytes_of(&again)));
  }
}

// The input is the VALUE of `devk run ... p=VALUE`, for a scalar and a pointer of every type.
#include "driver/cli/run.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static const struct element elements[] = {
    {DEVK_KIND_BOOL, 1},      {DEVK_KIND_SIGNED, 1},   {DEVK_KIND_SIGNED, 4},
    {DEVK_KIND_SIGNED, 16},   {DEVK_KIND_UNSIGNED, 2}, {DEVK_KIND_UNSIGNED, 8},
    {DEVK_KIND_UNSIGNED, 32}, {DEVK_KIND_FLOAT, 2},    {DEVK_KIND_FLOAT, 4},
    {DEVK_KIND_FLOAT, 8},     {DEVK_KIND_BFLOAT, 2},   {DEVK_KIND_BYTES, 12},
};

// What is printed must read back as itself.
static void check_printing(struct arena *arena, const struct array *array) {
  struct text printed = {0};
  char again[sizeof(__int128)];
  print_element(arena, &printed, array->element, array->bytes);
  if (array->element.kind == DEVK_KIND_BYTES || equals(printed.data, "nan"))
    return;
  REQUIRE(!parse_element(array->element, printed.data, again));
  REQUIRE(memcmp(again, array->bytes, array->element.size) == 0);
}

static void read_as(struct arena *arena, const char *value, devk_param param) {
  struct run_request request = {.invocation.arena = arena};
  PUSH(arena, &request.values, arena_format(arena, "p=%s", value));
  param.name = "p";
  param.type = "type";
  devk_kernel kernel = {.name = "k", .params = &param, .param_count = 1};
  struct run run = {.request = &request, .arena = arena, .kernel = &kernel};
  if (read_arguments(&run) != DEVK_OK)
    return;
  REQUIRE(param.kind == DEVK_KIND_POINTER || run.before->count == 1);
  if (run.before->count)
    check_printing(arena, run.before);
}

// The first byte picks the type. Files are the business of the npy target.
void fuzz(struct arena *arena, struct text input) {
  if (!input.size || strchr(input.data + 1, '@'))
    return;
  struct element element = elements[(unsigned char)*input.data % COUNT(elements)];
  read_as(arena, input.data + 1, (devk_param){.kind = element.kind, .size = element.size});
  read_as(arena, input.data + 1,
          (devk_param){.kind = DEVK_KIND_POINTER,
                       .size = sizeof(void *),
                       .element_kind = element.kind,
                       .element_size = element.size});
}

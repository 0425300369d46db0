// From PARAM=VALUE words to arrays, typed by the kernel's signature.
#include "driver/cli/run.h"
#include "support/file.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct element count_type = {DEVK_KIND_UNSIGNED, sizeof(size_t)};
static const struct element bound_type = {DEVK_KIND_SIGNED, sizeof(int64_t)};

static const char *parameter_name(const struct run *run, const devk_param *param) {
  return *param->name ? param->name
                      : arena_format(run->arena, "%td", param - run->kernel->params + 1);
}

static const devk_param *named_parameter(const struct run *run, const char *name) {
  name = arena_copy(run->arena, name, strcspn(name, "="));
  for (size_t i = 0; i < run->kernel->param_count; i++)
    if (equals(parameter_name(run, &run->kernel->params[i]), name) ||
        equals(arena_format(run->arena, "%zu", i + 1), name))
      return &run->kernel->params[i];
  return NULL;
}

const devk_param *find_parameter(const struct run *run, const char *name) {
  const devk_kernel *kernel = run->kernel;
  const devk_param *param = named_parameter(run, name);
  if (param)
    return param;
  struct text names = {.data = ""};
  for (size_t i = 0; i < kernel->param_count; i++)
    text_printf(run->arena, &names, " %s", parameter_name(run, &kernel->params[i]));
  fail(DEVK_USAGE, "kernel '%s' has no parameter '%.*s'; it has:%s", kernel->name,
       (int)strcspn(name, "="), name, names.size ? names.data : " none");
  return NULL;
}

// A run holds three copies: before, on the device, and after.
static const char *make_room(struct arena *arena, struct array *array, size_t count) {
  size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  if (count > memory / 3 / array->element.size)
    return "it needs more memory than this machine has";
  array->count = count;
  array->bytes = arena_alloc(arena, count + 1, array->element.size);
  if (!array->rank)
    array->shape[array->rank++] = count;
  return NULL;
}

static const char *parse(struct arena *arena, struct element element, const char *text, void *to) {
  const char *problem = parse_element(element, text, to);
  return problem ? arena_format(arena, "'%s' %s", text, problem) : NULL;
}

static string_list split(struct arena *arena, const char *text, const char *separator) {
  string_list parts = {0};
  for (char *rest = arena_string(arena, text); rest;)
    PUSH(arena, &parts, strsep(&rest, separator));
  return parts;
}

static char *element_at(const struct array *array, size_t index) {
  return array->bytes + index * array->element.size;
}

static const char *make_zeros(struct arena *arena, struct array *array, const char *shape) {
  string_list extents = split(arena, shape, ",");
  if (extents.count > MOST_DIMENSIONS)
    return "it has too many dimensions";
  size_t count = 1;
  EACH(text, extents) {
    size_t *extent = &array->shape[array->rank++];
    const char *problem = parse(arena, count_type, *text, extent);
    if (problem)
      return problem;
    if (__builtin_mul_overflow(count, *extent, &count))
      count = SIZE_MAX;
  }
  return make_room(arena, array, count);
}

// The same on every run and every device, but different for each parameter.
static const char *make_random(struct arena *arena, struct array *array, const char *shape,
                               size_t seed) {
  struct element element = array->element;
  if (element.kind == DEVK_KIND_BYTES)
    return "random: needs a type that is a number";
  const char *problem = make_zeros(arena, array, shape);
  unsigned short state[3] = {0x330e, (unsigned short)(seed * 40503 + 1), (unsigned short)seed};
  bool is_real = element.kind == DEVK_KIND_FLOAT || element.kind == DEVK_KIND_BFLOAT;
  double limit = is_real ? 1 : element.kind == DEVK_KIND_BOOL ? 2 : 100;
  for (size_t i = 0; !problem && i < array->count; i++) {
    do
      store_real(element, erand48(state) * limit, element_at(array, i));
    while (load_real(element, element_at(array, i)) == limit);
  }
  return problem;
}

static const char *make_range(struct arena *arena, struct array *array, const char *text) {
  string_list bounds = split(arena, text, ":");
  int64_t from, to;
  if (bounds.count != 2)
    return "a range is range:FROM:TO";
  const char *problem = parse(arena, bound_type, bounds.items[0], &from);
  if (problem || (problem = parse(arena, bound_type, bounds.items[1], &to)))
    return problem;
  if (to < from)
    return "the range ends before it starts";
  if ((problem = make_room(arena, array, (size_t)to - (size_t)from)) || from == to)
    return problem;
  // The two ends show whether all the values fit the type.
  if ((problem = parse(arena, array->element, arena_format(arena, "%ld", from), array->bytes)) ||
      (problem = parse(arena, array->element, arena_format(arena, "%ld", to - 1), array->bytes)))
    return problem;
  bool is_integer =
      array->element.kind != DEVK_KIND_FLOAT && array->element.kind != DEVK_KIND_BFLOAT;
  for (size_t i = 0; i < array->count; i++, from++)
    if (is_integer)
      memcpy(element_at(array, i), &(__int128){from}, array->element.size);
    else
      store_real(array->element, (double)from, element_at(array, i));
  return NULL;
}

static const char *make_list(struct arena *arena, struct array *array, const char *text) {
  string_list items = split(arena, text, ",");
  const char *problem = make_room(arena, array, items.count);
  for (size_t i = 0; !problem && i < items.count; i++)
    problem = parse(arena, array->element, items.items[i], element_at(array, i));
  return problem;
}

static const char *load_file(struct arena *arena, struct array *array, const char *path,
                             bool is_untyped) {
  struct text file = {0};
  if (!read_file(arena, path, &file))
    return arena_format(arena, "cannot read '%s': %m", path);
  if (is_npy(file) || ends_with(path, ".npy") || ends_with(path, ".npz")) {
    array->element.size *= !is_untyped;
    const char *problem = read_npy(arena, file, array);
    return problem ? arena_format(arena, "'%s' %s", path, problem) : NULL;
  }
  if (ends_with(path, ".txt") || ends_with(path, ".csv"))
    return arena_format(arena, "'%s' is text by its name, but only .npy and raw bytes are read",
                        path);
  if (file.size % array->element.size)
    return arena_format(arena, "'%s' has %zu bytes, which is no multiple of %zu", path, file.size,
                        array->element.size);
  array->bytes = file.data ? file.data : "";
  array->count = array->shape[array->rank++] = file.size / array->element.size;
  return NULL;
}

// The argument is the number of bytes.
static const char *make_size(struct arena *arena, const devk_param *param, const char *value,
                             struct array *array) {
  size_t count, bytes;
  if (!starts_with(value, "local:"))
    return "it has no values, only a number of elements, as in local:256";
  const char *problem = parse(arena, count_type, value + strlen("local:"), &count);
  if (problem ||
      __builtin_mul_overflow(count, param->element_size ? param->element_size : 1, &bytes))
    return problem ? problem : "it is too large";
  array->element = count_type;
  return make_list(arena, array, arena_format(arena, "%zu", bytes));
}

// N counts whole vectors, whose lanes are one more dimension.
static const char *shape_after_colon(struct arena *arena, const devk_param *param,
                                     const char *value) {
  const char *shape = strchr(value, ':') + 1;
  return param->lanes ? arena_format(arena, "%s,%zu", shape, stored_lanes(param)) : shape;
}

static const char *make_array(const struct run *run, const devk_param *param, const char *value,
                              struct array *array) {
  struct arena *arena = run->arena;
  bool is_pointer = param->kind == DEVK_KIND_POINTER;
  *array =
      (struct array){.element = element_of(param), .lanes = param->lanes ? stored_lanes(param) : 0};
  if (param->kind == DEVK_KIND_LOCAL)
    return make_size(arena, param, value, array);
  if (is_pointer && equals(value, "null"))
    return NULL;
  if (*value == '@')
    return load_file(arena, array, value + 1, is_pointer && !param->element_size);
  if (starts_with(value, "zeros:"))
    return make_zeros(arena, array, shape_after_colon(arena, param, value));
  if (starts_with(value, "random:"))
    return make_random(arena, array, shape_after_colon(arena, param, value),
                       (size_t)(param - run->kernel->params));
  if (starts_with(value, "range:"))
    return make_range(arena, array, value + strlen("range:"));
  if (strchr(value, ':'))
    return "the forms are zeros:N, range:FROM:TO, random:N, 1,2,3 and @FILE";
  return make_list(arena, array, value);
}

static const char *check_width(const devk_param *param, const struct array *array) {
  for (size_t i = 0; strstr(param->type, "_BitInt(") && i < array->count; i++)
    if (!fits_width(param, element_at(array, i)))
      return "a value is out of range";
  return NULL;
}

static const char *check_count(struct arena *arena, const devk_param *param, struct array *array) {
  size_t lanes = param->kind == DEVK_KIND_LOCAL ? 1 : stored_lanes(param);
  if (param->kind == DEVK_KIND_POINTER)
    return array->count % lanes
               ? arena_format(arena, "it takes %zu values for each element, not %zu in all", lanes,
                              array->count)
               : NULL;
  if (param->lanes && array->count == param->lanes)
    array->bytes = memcpy(arena_alloc(arena, param->size, 1), array->bytes,
                          array->count * array->element.size);
  else if (param->size && array->count != lanes)
    return lanes == 1
               ? arena_format(arena, "it takes one value, not %zu", array->count)
               : arena_format(arena, "it takes %u values, not %zu", param->lanes, array->count);
  return NULL;
}

static int read_value(struct run *run, const char *word) {
  const devk_param *param = find_parameter(run, word);
  if (!param)
    return DEVK_USAGE;
  struct array *array = &run->before[param - run->kernel->params];
  const char *problem = array->element.size ? "it is given twice"
                                            : make_array(run, param, strchr(word, '=') + 1, array);
  if (!problem && !(problem = check_count(run->arena, param, array)) &&
      !(problem = check_width(param, array)))
    return DEVK_OK;
  return fail(DEVK_USAGE, "parameter '%s' (%s): %s", parameter_name(run, param), param->type,
              problem);
}

static int check_complete(const struct run *run) {
  int status = DEVK_OK;
  for (size_t i = 0; i < run->kernel->param_count; i++) {
    const devk_param *param = &run->kernel->params[i];
    const char *name = parameter_name(run, param);
    if (param->size && !run->before[i].element.size)
      status =
          fail(DEVK_USAGE, "parameter '%s' (%s) is missing; add %s=%s", name, param->type, name,
               param->kind == DEVK_KIND_POINTER ? "zeros:N"
               : param->kind == DEVK_KIND_LOCAL ? "local:N"
               : param->lanes                   ? "1,2,..."
               : param->kind == DEVK_KIND_BYTES ? "@FILE"
                                                : "NUMBER");
  }
  return status;
}

static int check_outputs(const struct run *run) {
  EACH(name, run->request->prints) {
    if (!find_parameter(run, *name))
      return DEVK_USAGE;
  }
  EACH(save, run->request->saves) {
    const devk_param *param = find_parameter(run, *save);
    if (!param || check_save(run, *save, &run->before[param - run->kernel->params]))
      return DEVK_USAGE;
  }
  return DEVK_OK;
}

// A bound parameter needs no value of its own. The last --bind wins, as it does in the compiler.
static int read_bound_values(struct run *run) {
  const string_list *options = &run->request->invocation.options;
  const char *prefix = arena_format(run->arena, "%s.", run->kernel->name);
  for (size_t at = options->count; at--;) {
    const char *word = options->items[at];
    if (starts_with(word, "--bind="))
      word += strlen("--bind=");
    else if (!at || !equals(options->items[at - 1], "--bind"))
      continue;
    word += starts_with(word, prefix) ? strlen(prefix) : 0;
    const devk_param *param = named_parameter(run, word);
    if (param && param->kind != DEVK_KIND_POINTER &&
        !run->before[param - run->kernel->params].element.size && read_value(run, word))
      return DEVK_USAGE;
  }
  return DEVK_OK;
}

// A kernel's only local parameter may get its size from --shared.
static void give_shared_memory(struct run *run) {
  size_t locals = 0, last = 0, bytes = run->request->shape.shared_bytes;
  for (size_t i = 0; i < run->kernel->param_count; i++)
    if (run->kernel->params[i].kind == DEVK_KIND_LOCAL && ++locals)
      last = i;
  if (locals != 1 || !bytes || run->before[last].element.size)
    return;
  run->before[last].element = count_type;
  make_list(run->arena, &run->before[last], arena_format(run->arena, "%zu", bytes));
}

int read_arguments(struct run *run) {
  run->before = NEW(run->arena, struct array, run->kernel->param_count);
  EACH(word, run->request->values) {
    if (read_value(run, *word))
      return DEVK_USAGE;
  }
  give_shared_memory(run);
  return read_bound_values(run) || check_complete(run) ? DEVK_USAGE : check_outputs(run);
}

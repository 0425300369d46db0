// devk run --device all: the same launch on every device that is present, each held against the
// cpu.
#include "driver/cli/run.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COLUMN = 14 };

typedef LIST(struct run) run_list;

struct difference {
  double largest;
  size_t count, first; // of the elements that are beyond the tolerance
};

static bool is_real(struct element element) {
  return element.kind == DEVK_KIND_FLOAT || element.kind == DEVK_KIND_BFLOAT;
}

static const char *element_at(const struct array *array, size_t index) {
  return array->bytes + index * array->element.size;
}

// Two NaNs agree, whatever their bits. The tolerance is relative, or absolute below 1.
static bool reals_agree(double a, double b, double tolerance, double *distance) {
  bool same = a == b || (isnan(a) && isnan(b));
  double scale = fabs(a) > 1 ? fabs(a) : 1;
  *distance = same ? 0 : isfinite(a) && isfinite(b) ? fabs(a - b) : INFINITY;
  return same || (isfinite(*distance) && *distance <= tolerance * scale);
}

// What is not a plain integer is 1 away from anything else.
static double integer_distance(struct element element, const char *a, const char *b) {
  unsigned __int128 x = 0, y = 0, sign = 0;
  if (element.kind == DEVK_KIND_BYTES || element.size > sizeof x)
    return memcmp(a, b, element.size) != 0;
  memcpy(&x, a, element.size);
  memcpy(&y, b, element.size);
  sign = (unsigned __int128)(element.kind == DEVK_KIND_SIGNED) << (8 * element.size - 1);
  x ^= sign;
  y ^= sign;
  return (double)(x > y ? x - y : y - x);
}

static struct difference compare(const struct array *a, const struct array *b, double tolerance) {
  struct difference found = {0};
  for (size_t i = 0; i < a->count; i++) {
    const char *x = element_at(a, i), *y = element_at(b, i);
    double distance = is_real(a->element) ? 0 : integer_distance(a->element, x, y);
    bool agrees = is_real(a->element) ? reals_agree(load_real(a->element, x),
                                                    load_real(a->element, y), tolerance, &distance)
                                      : distance == 0;
    found.largest = distance > found.largest ? distance : found.largest;
    if (!agrees && !found.count++)
      found.first = i;
  }
  return found;
}

static const char *kind_of(const struct run *run) {
  return devk_device_describe(run->device)->kind;
}

static void describe(const struct run *first, const struct run *other, size_t param,
                     struct difference found, string_list *errors) {
  struct text text = {0};
  const struct array *a = &first->after[param], *b = &other->after[param];
  text_printf(first->arena, &text, "%s[%zu] is ", first->kernel->params[param].name, found.first);
  print_element(first->arena, &text, a->element, element_at(a, found.first));
  text_printf(first->arena, &text, " on %s but ", kind_of(first));
  print_element(first->arena, &text, b->element, element_at(b, found.first));
  text_printf(first->arena, &text, " on %s; %zu of %zu elements differ", kind_of(other),
              found.count, a->count);
  PUSH(first->arena, errors, text.data);
}

static void print_buffer(FILE *out, run_list runs, size_t param, string_list *errors) {
  const struct run *first = runs.items;
  const char *label = arena_format(first->arena, "max diff %s", first->kernel->params[param].name);
  fprintf(out, "%-*s%*s", 2 * COLUMN, label, COLUMN, "-");
  for (const struct run *run = first + 1; run < first + runs.count; run++) {
    struct difference found =
        compare(&first->after[param], &run->after[param], first->request->tolerance);
    fprintf(out, "%*.3g", COLUMN, found.largest);
    if (found.count)
      describe(first, run, param, found, errors);
  }
  fputc('\n', out);
}

// Standard output is for the elements alone, if any are asked for.
static int print_comparison(run_list runs) {
  const struct run *first = runs.items;
  FILE *out = first->request->prints.count ? stderr : stdout;
  string_list errors = {0};
  fprintf(out, "%*s", 2 * COLUMN, "");
  EACH(run, runs) {
    fprintf(out, "%*s", COLUMN, kind_of(run));
  }
  fprintf(out, "\n%-*s", 2 * COLUMN,
          first->request->bench ? "median time (ms)" : "first launch (ms)");
  EACH(run, runs) {
    fprintf(out, "%*.3f", COLUMN, run->timing.median);
  }
  fputc('\n', out);
  for (size_t i = 0; i < first->kernel->param_count; i++)
    if (first->kernel->params[i].kind == DEVK_KIND_POINTER && first->after[i].bytes)
      print_buffer(out, runs, i, &errors);
  fflush(out);
  EACH(error, errors) {
    fail(DEVK_REFUSED, "%s", *error);
  }
  return errors.count ? DEVK_REFUSED : DEVK_OK;
}

static bool is_present(const char *kind) {
  devk_device *device = NULL;
  devk_error *error = devk_device_open(kind, &device);
  bool absent = error && error->code == DEVK_ERROR_UNAVAILABLE;
  if (absent)
    fprintf(stderr, "devk: note: skipping %s\n", error->message);
  devk_error_destroy(error);
  devk_device_close(device);
  return !absent;
}

static int add_run(run_list *runs, const struct run_request *request, const char *kind) {
  PUSH(request->invocation.arena, runs, (struct run){0});
  return start_run(&runs->items[runs->count - 1], request, kind);
}

int compare_devices(const struct run_request *request) {
  run_list runs = {0};
  int status = add_run(&runs, request, "cpu");
  const char *kind;
  for (size_t i = 0; !status && (kind = devk_device_kind(i)); i++)
    if (!equals(kind, "cpu") && is_present(kind))
      status = add_run(&runs, request, kind);
  if (!status && !(status = write_outputs(runs.items)))
    status = print_comparison(runs);
  EACH(run, runs) {
    end_run(run);
  }
  return status;
}

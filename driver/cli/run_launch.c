// Copies the arguments to the device, launches, and copies the results back.
#include "driver/cli/run.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_SAMPLES = 5, MOST_SAMPLES = 1000, BENCH_SECONDS = 1 };

struct call {
  struct run *run;
  devk_function *function;
  devk_shape shape;
  void **addresses; // one for each parameter; null but for buffers
  bool *is_stale;   // the device's copy differs from the input after a launch
  LIST(devk_arg) args;
};

static size_t size_of(const struct array *array) { return array->count * array->element.size; }

static devk_error *load(struct call *call) {
  size_t size, count;
  const void *code = devk_result_code(call->run->compiled, &size);
  const devk_kernel *kernels = devk_result_kernels(call->run->compiled, &count);
  devk_module *module;
  devk_error *error = devk_module_load(call->run->device, code, size, kernels, count, &module);
  return error ? error : devk_module_function(module, call->run->kernel->name, &call->function);
}

static devk_error *bind_argument(struct call *call, size_t index) {
  struct run *run = call->run;
  const devk_param *param = &run->kernel->params[index];
  const struct array *array = &run->before[index];
  bool is_pointer = param->kind == DEVK_KIND_POINTER;
  const void *value = is_pointer ? (void *)&call->addresses[index] : array->bytes;
  if (param->size)
    PUSH(run->arena, &call->args, (devk_arg){value, param->size});
  call->is_stale[index] = is_pointer && array->bytes;
  return call->is_stale[index] ? devk_alloc(run->device, size_of(array), &call->addresses[index])
                               : NULL;
}

// Every launch starts from the same inputs.
static devk_error *launch_once(const struct call *call, double *milliseconds) {
  const struct run *run = call->run;
  devk_error *error = NULL;
  for (size_t i = 0; i < run->kernel->param_count && !error; i++)
    if (call->is_stale[i])
      error = devk_copy_to_device(run->device, call->addresses[i], run->before[i].bytes,
                                  size_of(&run->before[i]));
  raise_guard(run);
  if (!error && !(error = devk_timer_start(run->device)) &&
      !(error = devk_launch(call->function, &call->shape, call->args.items, call->args.count)))
    error = devk_timer_stop(run->device, milliseconds);
  lower_guard();
  return error;
}

static devk_error *fetch_result(struct call *call, size_t index) {
  struct run *run = call->run;
  struct array *after = &run->after[index];
  *after = run->before[index];
  if (!call->addresses[index])
    return NULL;
  after->bytes = arena_alloc(run->arena, size_of(after) + 1, 1);
  devk_error *error =
      devk_copy_to_host(run->device, after->bytes, call->addresses[index], size_of(after));
  call->is_stale[index] = memcmp(after->bytes, run->before[index].bytes, size_of(after)) != 0;
  return error;
}

static int compare_times(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

// The first launch has warmed the device up, and is left out.
static devk_error *bench(const struct call *call) {
  double samples[MOST_SAMPLES], end = clock_milliseconds() + 1e3 * BENCH_SECONDS;
  size_t count = 0;
  while (count < FEWEST_SAMPLES || (count < MOST_SAMPLES && clock_milliseconds() < end)) {
    devk_error *error = launch_once(call, &samples[count++]);
    if (error)
      return error;
  }
  qsort(samples, count, sizeof *samples, compare_times);
  call->run->timing = (struct timing){count, samples[count / 2], samples[0], samples[count / 4],
                                      samples[count * 3 / 4]};
  return NULL;
}

static devk_shape shape_of(const struct run *run) {
  devk_shape shape = run->request->shape;
  if (!*shape.block)
    memcpy(shape.block, run->kernel->block, sizeof shape.block);
  *shape.block += !*shape.block;
  return shape;
}

int launch_kernel(struct run *run) {
  size_t count = run->kernel->param_count;
  struct call call = {.run = run,
                      .shape = shape_of(run),
                      .addresses = NEW(run->arena, void *, count),
                      .is_stale = NEW(run->arena, bool, count)};
  run->after = NEW(run->arena, struct array, count);
  devk_error *error = load(&call);
  for (size_t i = 0; i < count && !error; i++)
    error = bind_argument(&call, i);
  double time = 0;
  if (!error)
    error = launch_once(&call, &time);
  run->timing = (struct timing){1, time, time, time, time};
  for (size_t i = 0; i < count && !error; i++)
    error = fetch_result(&call, i);
  return report_runtime(!error && run->request->bench ? bench(&call) : error);
}

// devk run FILE... KERNEL [options] PARAM=VALUE...
#include "driver/cli/run.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const devk_option run_options[] = {
    {"--device", "KIND[:N]", "cpu (default), cuda, opencl, or all to compare them"},
    {"--grid", "X[,Y,Z]", "the number of blocks; default 1"},
    {"--block", "X[,Y,Z]", "the threads in each block; default 1, or what the kernel requires"},
    {"--shared", "BYTES", "dynamic shared memory for each block"},
    {"--print", "PARAM", "print a buffer's elements"},
    {"--save", "PARAM=FILE", "write a buffer as .npy, as .png or as raw bytes"},
    {"--tolerance", "NUMBER", "how far floats may differ under --device all; default 1e-4"},
    {"--bench", NULL, "launch repeatedly, and print the median time"},
};

const devk_option *run_option_at(size_t index) {
  return index < COUNT(run_options) ? &run_options[index] : NULL;
}

static int read_extent(const char *option, const char *text, unsigned *extent) {
  extent[1] = extent[2] = 1;
  const char *at = text;
  for (int axis = 0; axis < 3 && isdigit((unsigned char)*at); axis++) {
    char *end;
    unsigned long number = strtoul(at, &end, 10);
    if (!number || number > UINT_MAX || (*end && *end != ','))
      break;
    extent[axis] = (unsigned)number;
    if (!*end)
      return DEVK_OK;
    at = end + 1;
  }
  return fail(DEVK_USAGE, "'%s' takes one to three positive numbers, as in 16,16, not '%s'", option,
              text);
}

static int apply_option(struct run_request *request, const char *name, const char *value) {
  struct arena *arena = request->invocation.arena;
  if (equals(name, "--grid"))
    return read_extent(name, value, request->shape.grid);
  if (equals(name, "--block"))
    return read_extent(name, value, request->shape.block);
  if (equals(name, "--shared") &&
      parse_element((struct element){DEVK_KIND_UNSIGNED, sizeof(size_t)}, value,
                    &request->shape.shared_bytes))
    return fail(DEVK_USAGE, "'--shared' takes a number of bytes, not '%s'", value);
  if (equals(name, "--tolerance") &&
      (parse_element((struct element){DEVK_KIND_FLOAT, sizeof(double)}, value,
                     &request->tolerance) ||
       !(request->tolerance >= 0)))
    return fail(DEVK_USAGE, "'--tolerance' takes a number that is not negative, not '%s'", value);
  if (equals(name, "--device"))
    request->device = value;
  if (equals(name, "--print"))
    PUSH(arena, &request->prints, value);
  if (equals(name, "--save"))
    PUSH(arena, &request->saves, value);
  request->bench |= equals(name, "--bench");
  return DEVK_OK;
}

static const devk_option *match_option(const char *word) {
  for (const devk_option *option = run_options; option < run_options + COUNT(run_options); option++)
    if (equals(word, option->name) ||
        (option->value && starts_with(word, option->name) && word[strlen(option->name)] == '='))
      return option;
  return NULL;
}

// A path may hold an '=' too, but then it has a dot or a slash before it.
static bool is_value(const char *word) { return *word != '-' && word[strcspn(word, "=./")] == '='; }

static int reject_option(struct arena *arena, const char *word) {
  struct text names = {0};
  const devk_option *option;
  for (size_t i = 0; (option = run_option_at(i)); i++)
    text_printf(arena, &names, "%s ", option->name);
  for (size_t i = 0; (option = devk_option_at(i)); i++)
    text_printf(arena, &names, "%s ", option->name);
  return fail(DEVK_USAGE, "unknown option '%s'%s", word,
              suggestion(arena, arena_copy(arena, word, strcspn(word, "=")), names.data));
}

// Takes one word, or an option with its value, and moves past it.
static int take_word(struct run_request *request, char ***words) {
  const char *word = **words;
  const devk_option *option = match_option(word);
  if (!option && starts_with(word, "--") && !devk_option_span(word))
    return reject_option(request->invocation.arena, word);
  if (!option && !is_value(word)) {
    *words = take_argument(&request->invocation, *words);
    return DEVK_OK;
  }
  ++*words;
  if (!option) {
    PUSH(request->invocation.arena, &request->values, word);
    return DEVK_OK;
  }
  const char *rest = word + strlen(option->name);
  if (*rest || !option->value)
    return apply_option(request, option->name, rest + (*rest == '='));
  return **words ? apply_option(request, option->name, *(*words)++)
                 : fail(DEVK_USAGE, "'%s' needs a value: %s", word, option->value);
}

static int read_request(struct run_request *request, char **words) {
  struct invocation *invocation = &request->invocation;
  for (int status; *words;)
    if ((status = take_word(request, &words)))
      return status;
  if (invocation->sources.count < 2)
    return fail(DEVK_USAGE, "'run' needs a file and a kernel: devk run FILE... KERNEL PARAM=VALUE");
  request->kernel = invocation->sources.items[--invocation->sources.count].name;
  static const char *const conflicts[] = {"-o", "--emit", "-E", "-fsyntax-only", "--print-flags"};
  for (size_t i = 0; i < COUNT(conflicts); i++)
    if (option_value(invocation, conflicts[i]))
      return fail(DEVK_USAGE, "'run' compiles in memory, so it takes no '%s'", conflicts[i]);
  return DEVK_OK;
}

int report_runtime(devk_error *error) {
  if (!error)
    return DEVK_OK;
  int status = error->code == DEVK_ERROR_INVALID ? DEVK_USAGE : DEVK_REFUSED;
  if (error->code == DEVK_ERROR_KERNEL && strstr(error->message, ": error: "))
    fprintf(stderr, "%s\n", error->message);
  else
    fail(status, "%s", error->message);
  devk_error_destroy(error);
  return status;
}

// The user's own --arch comes later, and so wins.
static int compile_for_device(struct run *run) {
  const devk_device_info *info = devk_device_describe(run->device);
  struct invocation invocation = run->request->invocation;
  const char *target = option_value(&invocation, "--target");
  if (target && !equals(target, info->target))
    return fail(DEVK_USAGE, "the %s device runs the %s target, not '%s'; choose with --device",
                info->kind, info->target, target);
  invocation.options = (string_list){0};
  PUSH(run->arena, &invocation.options, arena_format(run->arena, "--target=%s", info->target));
  if (*info->arch)
    PUSH(run->arena, &invocation.options, arena_format(run->arena, "--arch=%s", info->arch));
  EACH(option, run->request->invocation.options) {
    PUSH(run->arena, &invocation.options, *option);
  }
  run->compiled = run_compiler(&invocation);
  return (int)devk_result_status(run->compiled);
}

static int find_kernel(struct run *run) {
  size_t count;
  const devk_kernel *kernels = devk_result_kernels(run->compiled, &count);
  struct text names = {.data = ""};
  for (size_t i = 0; i < count; i++) {
    if (equals(kernels[i].name, run->request->kernel))
      run->kernel = &kernels[i];
    text_printf(run->arena, &names, " %s", kernels[i].name);
  }
  return run->kernel ? DEVK_OK
                     : fail(DEVK_USAGE, "there is no kernel '%s'; the kernels are:%s",
                            run->request->kernel, names.data);
}

int start_run(struct run *run, const struct run_request *request, const char *device) {
  *run = (struct run){.request = request, .arena = request->invocation.arena};
  int status = report_runtime(devk_device_open(device, &run->device));
  if (!status && !(status = compile_for_device(run)) && !(status = find_kernel(run)) &&
      !(status = read_arguments(run)))
    status = launch_kernel(run);
  return status;
}

void end_run(struct run *run) {
  devk_device_close(run->device);
  devk_result_destroy(run->compiled);
}

int run_command(struct arena *arena, char **words) {
  struct run_request request = {
      .invocation.arena = arena, .device = "cpu", .tolerance = 1e-4, .shape.grid = {1, 1, 1}};
  int status = read_request(&request, words);
  if (status)
    return status;
  if (equals(request.device, "all"))
    return compare_devices(&request);
  struct run run;
  if (!(status = start_run(&run, &request, request.device)))
    status = write_outputs(&run);
  end_run(&run);
  return status;
}

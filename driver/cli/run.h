// What the parts of `devk run` share. A function that returns an int returns the exit status, and
// has printed its error.
#pragma once

#include "driver/cli/cli.h"
#include "support/element.h"

#include <devk/runtime.h>

enum { MOST_DIMENSIONS = 64 };

// One argument on the host: a scalar's value, or what a pointer points to.
struct array {
  struct element element;
  char *bytes; // null for a null pointer
  size_t count;
  size_t lanes; // the elements in one vector or struct, with its padding; 0 for other types
  size_t shape[MOST_DIMENSIONS], rank;
  const char *numpy_type; // as the header of the file that it came from has it, or null
};

struct run_request {
  struct invocation invocation;
  const char *kernel, *device;
  devk_shape shape;
  string_list values, prints, saves; // PARAM=VALUE, PARAM and PARAM=FILE
  double tolerance;
  bool bench;
};

struct timing {
  size_t count;
  double median, least, lower_quartile, upper_quartile; // in milliseconds
};

struct run {
  const struct run_request *request;
  struct arena *arena;
  devk_device *device;
  devk_result *compiled;
  const devk_kernel *kernel;
  struct array *before, *after; // one for each parameter
  struct timing timing;
};

// run.c: opens the device, compiles for it and runs the kernel. end_run follows in any case.
int start_run(struct run *run, const struct run_request *request, const char *device);
void end_run(struct run *run);
// Prints the error, if there is one, and destroys it.
int report_runtime(devk_error *error);

// run_arguments.c: fills run->before, and checks what --print and --save name.
int read_arguments(struct run *run);
// `name` ends at a NUL or an '=', and may be a position from 1. Null after an error.
const devk_param *find_parameter(const struct run *run, const char *name);

// run_launch.c: fills run->after and run->timing.
int launch_kernel(struct run *run);

// run_compare.c: --device all.
int compare_devices(const struct run_request *request);

// run_output.c
int check_save(const struct run *run, const char *save, const struct array *array);
int write_outputs(const struct run *run);

// run_guard.c: until it is lowered, a fault or a hang ends the process with a message.
void raise_guard(const struct run *run);
void lower_guard(void);

// run_npy.c
bool is_npy(struct text file);
// Takes the file's elements, in C order and the host's byte order. `array->element` says what they
// must be; a size of 0 takes anything as bytes. Returns null, or what is wrong.
const char *read_npy(struct arena *arena, struct text file, struct array *array);
struct text write_npy(struct arena *arena, const struct array *array);

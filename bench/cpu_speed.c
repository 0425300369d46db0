// Times the cpu device, plain and under --check, beside the same kernels in OpenCL C on the first
// OpenCL CPU device. The three take turns, and each figure is the median wall-clock time from a
// launch to its end. On a busy machine, --cpu-time takes the time of all cores together instead.
// Usage: bench/cpu_speed.sh [--cpu-time] [KERNEL...]
#include "support/file.h"

#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>
#include <devk/devk.h>
#include <devk/runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { MOST_ARGUMENTS = 6, TURNS = 7, LAUNCHES = 3, SHORT_LAUNCHES = 301, M = 1 << 20 };
enum { PLAIN, CHECKED, OPENCL, SIDES };

struct argument {
  enum { END, INTEGER, REAL, INPUT, OUTPUT, INTEGER_OUTPUT } kind;
  double value; // for a buffer, its number of 4-byte elements
};

static const struct workload {
  const char *label, *kernel, *source, *twin;
  devk_shape shape;
  struct argument arguments[MOST_ARGUMENTS + 1]; // the last is the result
  bool is_launch;                                // so small that it times the launch alone
} workloads[] = {
    // clang-format off
    {"saxpy", "saxpy", "samples/saxpy.c", "saxpy", {{4 * M / 256, 1, 1}, {256, 1, 1}, 0},
     {{INTEGER, 4 * M}, {REAL, 2}, {INPUT, 4 * M}, {OUTPUT, 4 * M}}, false},
    {"reduction", "reduce", "samples/reduction.c", "reduction", {{4096, 1, 1}, {256, 1, 1}, 0},
     {{INTEGER, 4 * M}, {INPUT, 4 * M}, {OUTPUT, 1}}, false},
    {"tree reduction", "reduce_tree", "bench/opencl/reduction_tree.c", "reduction",
     {{4096, 1, 1}, {256, 1, 1}, 0}, {{INTEGER, 4 * M}, {INPUT, 4 * M}, {OUTPUT, 1}}, false},
    {"tiled multiply", "matmul", "samples/matmul.c", "matmul", {{32, 32, 1}, {16, 16, 1}, 0},
     {{INTEGER, 512}, {INTEGER, 512}, {INTEGER, 512}, {INPUT, 512 * 512}, {INPUT, 512 * 512},
      {OUTPUT, 512 * 512}}, false},
    {"n-body", "nbody", "samples/nbody.c", "nbody", {{32, 1, 1}, {256, 1, 1}, 4096},
     {{INTEGER, 8192}, {REAL, 0.1}, {INPUT, 4 * 8192}, {OUTPUT, 3 * 8192}}, false},
    {"Mandelbrot", "mandelbrot", "samples/mandelbrot.c", "mandelbrot",
     {{64, 48, 1}, {16, 16, 1}, 0},
     {{INTEGER, 1024}, {INTEGER, 768}, {INTEGER, 256}, {INTEGER_OUTPUT, 1024 * 768}}, false},
    {"launch, 1 block", "saxpy", "samples/saxpy.c", "saxpy", {{1, 1, 1}, {32, 1, 1}, 0},
     {{INTEGER, 32}, {REAL, 2}, {INPUT, 32}, {OUTPUT, 32}}, true},
    {"launch, 8 blocks", "saxpy", "samples/saxpy.c", "saxpy", {{8, 1, 1}, {32, 1, 1}, 0},
     {{INTEGER, 256}, {REAL, 2}, {INPUT, 256}, {OUTPUT, 256}}, true},
    // clang-format on
};

static struct arena arena;
static devk_compiler *compiler;
static devk_device *device;
static clockid_t clock_used = CLOCK_MONOTONIC;
static cl_context context;
static cl_command_queue queue;

// One workload, ready to launch in one of the three ways.
struct side {
  const struct workload *workload;
  devk_function *function;
  cl_kernel kernel;
  union value {
    int integer;
    float real;
    void *buffer;
  } values[MOST_ARGUMENTS];
  devk_arg args[MOST_ARGUMENTS];
  unsigned count;
  LIST(double) times;
};

static void require(bool holds, const char *what) {
  if (holds)
    return;
  fprintf(stderr, "cpu_speed: %s\n", what);
  exit(1);
}

static void succeed(const devk_error *error) { require(!error, error ? error->message : ""); }

static void open_opencl(void) {
  cl_platform_id platforms[8];
  cl_uint count = 0;
  cl_device_id found = NULL;
  clGetPlatformIDs(COUNT(platforms), platforms, &count);
  for (cl_uint i = 0; i < count && i < COUNT(platforms) && !found; i++)
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &found, NULL);
  require(found, "there is no OpenCL CPU device");
  context = clCreateContext(NULL, 1, &found, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, found, NULL, NULL);
  char version[256] = "";
  clGetDeviceInfo(found, CL_DRIVER_VERSION, sizeof version, version, NULL);
  printf("%s as %s; OpenCL driver %s\n\n", devk_device_describe(device)->name,
         devk_device_describe(device)->arch, version);
}

static struct text read_source(const char *path) {
  struct text text = {0};
  require(read_file(&arena, path, &text), "run this from the project's root");
  return text;
}

static void build_devk(struct side *side, bool checks) {
  struct text text = read_source(side->workload->source);
  const char *options[] = {"--arch", devk_device_describe(device)->arch, "--no-cache", "--check"};
  devk_result *result =
      devk_compile(compiler, &(devk_source){side->workload->source, text.data, text.size}, 1,
                   options, COUNT(options) - !checks);
  require(devk_result_ok(result), devk_result_log(result));
  size_t size;
  const void *code = devk_result_code(result, &size);
  devk_module *module;
  succeed(devk_module_load(device, code, size, NULL, 0, &module));
  succeed(devk_module_function(module, side->workload->kernel, &side->function));
  devk_result_destroy(result);
}

static void build_opencl(struct side *side) {
  const char *text =
      read_source(arena_format(&arena, "bench/opencl/%s.cl", side->workload->twin)).data;
  cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  require(!clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL),
          "OpenCL cannot build a kernel");
  side->kernel = clCreateKernel(program, side->workload->kernel, NULL);
}

static void *make_buffer(const struct side *side, struct argument argument) {
  size_t count = (size_t)argument.value, size = count * sizeof(float);
  float *data = calloc(count, sizeof(float));
  for (size_t i = 0; argument.kind == INPUT && i < count; i++)
    data[i] = (float)((uint32_t)(i * 2654435761U) >> 16) / 65536;
  void *buffer;
  if (side->kernel) {
    buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, data, NULL);
  } else {
    succeed(devk_alloc(device, size, &buffer));
    succeed(devk_copy_to_device(device, buffer, data, size));
  }
  free(data);
  return buffer;
}

static void bind_arguments(struct side *side) {
  for (const struct argument *argument = side->workload->arguments; argument->kind; argument++) {
    union value *value = &side->values[side->count];
    *value = argument->kind == INTEGER ? (union value){.integer = (int)argument->value}
             : argument->kind == REAL  ? (union value){.real = (float)argument->value}
                                       : (union value){.buffer = make_buffer(side, *argument)};
    size_t size = argument->kind < INPUT ? sizeof(float) : sizeof(void *);
    require(!side->kernel || !clSetKernelArg(side->kernel, side->count, size, value),
            "OpenCL rejects an argument");
    side->args[side->count++] = (devk_arg){value, size};
  }
  if (side->kernel && side->workload->shape.shared_bytes)
    clSetKernelArg(side->kernel, side->count, side->workload->shape.shared_bytes, NULL);
}

static double now(void) {
  struct timespec time;
  clock_gettime(clock_used, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double launch(const struct side *side, const devk_shape *shape) {
  size_t global[3], local[3];
  for (int axis = 0; axis < 3; axis++)
    global[axis] = shape->grid[axis] * (local[axis] = shape->block[axis]);
  double start = now();
  if (side->kernel) {
    require(!clEnqueueNDRangeKernel(queue, side->kernel, 3, NULL, global, local, 0, NULL, NULL) &&
                !clFinish(queue),
            "OpenCL cannot launch");
  } else {
    succeed(devk_launch(side->function, shape, side->args, side->count));
    succeed(devk_synchronize(device));
  }
  return now() - start;
}

// The sum of the magnitudes of the result's elements.
static double first_result(const struct side *side) {
  launch(side, &side->workload->shape);
  struct argument result = side->workload->arguments[side->count - 1];
  size_t count = (size_t)result.value;
  void *data = malloc(count * sizeof(float)), *buffer = side->values[side->count - 1].buffer;
  if (side->kernel)
    clEnqueueReadBuffer(queue, buffer, true, 0, count * sizeof(float), data, 0, NULL, NULL);
  else
    succeed(devk_copy_to_host(device, data, buffer, count * sizeof(float)));
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += result.kind == OUTPUT ? (double)fabsf(((float *)data)[i]) : (double)((int *)data)[i];
  free(data);
  return sum;
}

static int compare_times(const void *left, const void *right) {
  return (*(const double *)left > *(const double *)right) -
         (*(const double *)left < *(const double *)right);
}

static void prepare(struct side *side, const struct workload *workload, int which) {
  *side = (struct side){.workload = workload};
  if (which == OPENCL)
    build_opencl(side);
  else
    build_devk(side, which == CHECKED);
  bind_arguments(side);
}

// Returns how many times faster devk is.
static double measure(const struct workload *workload) {
  struct side sides[SIDES];
  double results[SIDES], medians[SIDES];
  for (int i = 0; i < SIDES; i++) {
    prepare(&sides[i], workload, i);
    results[i] = first_result(&sides[i]);
    require(fabs(results[i] / results[0] - 1) < 1e-4, "the results differ");
  }
  for (int turn = 0; turn < TURNS * SIDES; turn++)
    for (int i = 0; i < (workload->is_launch ? SHORT_LAUNCHES : LAUNCHES); i++)
      PUSH(&arena, &sides[turn % SIDES].times, launch(&sides[turn % SIDES], &workload->shape));
  for (int i = 0; i < SIDES; i++) {
    qsort(sides[i].times.items, sides[i].times.count, sizeof(double), compare_times);
    medians[i] = sides[i].times.items[sides[i].times.count / 2];
  }
  printf("| %-16s | %9.3g | %9.3g | %7.1fx | %9.3g | %7.1fx |\n", workload->label, medians[PLAIN],
         medians[OPENCL], medians[OPENCL] / medians[PLAIN], medians[CHECKED],
         medians[CHECKED] / medians[PLAIN]);
  fflush(stdout);
  return medians[OPENCL] / medians[PLAIN];
}

// This comes first, while the process's peak is still the present size.
static void measure_memory(void) {
  struct workload empty = workloads[2];
  empty.arguments[0].value = 0;
  empty.arguments[1].value = 1;
  struct side side;
  prepare(&side, &empty, PLAIN);
  for (unsigned blocks = 1000; blocks <= 1000000; blocks *= 1000) {
    launch(&side, &(devk_shape){{blocks, 1, 1}, {256, 1, 1}, 0});
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("Peak memory after a grid of %u blocks: %ld KiB\n", blocks, usage.ru_maxrss);
  }
}

static bool is_chosen(const struct workload *workload, char **names) {
  for (char **name = names; *name; name++)
    if (equals(*name, workload->kernel))
      return true;
  return !*names;
}

int main([[maybe_unused]] int count, char **words) {
  if (equals(words[1], "--cpu-time")) {
    clock_used = CLOCK_PROCESS_CPUTIME_ID;
    words++;
  }
  compiler = devk_compiler_create();
  succeed(devk_device_open("cpu", &device));
  measure_memory();
  open_opencl();
  printf("| Kernel           | devk (ms) |    OpenCL | Speed-up |   --check |     Cost |\n"
         "| ---------------- | --------- | --------- | -------- | --------- | -------- |\n");
  double product = 1, kernels = 0;
  for (const struct workload *workload = workloads; workload < workloads + COUNT(workloads);
       workload++) {
    if (!is_chosen(workload, words + 1))
      continue;
    double ratio = measure(workload);
    product *= workload->is_launch ? 1 : ratio;
    kernels += !workload->is_launch;
  }
  printf("\nGeometric mean of the kernels' speed-ups: %.1fx\n", pow(product, 1 / kernels));
  devk_device_close(device);
  devk_compiler_destroy(compiler);
}

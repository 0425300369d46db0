// What the device headers and library add to a warm compile.
// The sources take turns, and each figure is a median of differences within a round, so that other
// load on the machine mostly cancels.
#include "support/clock.h"

#include <devk/devk.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADERS "#include <math.h>\n#include <devk/cuda.h>\n"
#define KERNEL(value) "__global__ void k(float *x, double *d) { *x = " value "; }\n"

static const struct {
  const char *name, *text;
} trials[] = {
    {.name = "no header", .text = KERNEL("x[1] * x[2]")},
    {.name = "<math.h> and <devk/cuda.h>", .text = HEADERS KERNEL("x[1] * x[2]")},
    {.name = "the same, with pasting", .text = "#define A(a) a##a\n" HEADERS KERNEL("x[1] * x[2]")},
    {.name = "the same, five names used",
     .text = HEADERS KERNEL(
         "x[1] * x[2] + 0 * sizeof(make_float4(threadIdx.x, __popc(1), __half2float(1), M_PI))")},
    {.name = "the same, read whole",
     .text = "#define H <math.h>\n#include H\n" HEADERS KERNEL("x[1] * x[2]")},
    {.name = "expf", .text = HEADERS KERNEL("expf(x[1])")},
    {.name = "logf", .text = HEADERS KERNEL("logf(x[1])")},
    {.name = "tanhf", .text = HEADERS KERNEL("tanhf(x[1])")},
    {.name = "erff", .text = HEADERS KERNEL("erff(x[1])")},
    {.name = "sinf", .text = HEADERS KERNEL("sinf(x[1])")},
    {.name = "powf", .text = HEADERS KERNEL("powf(x[1], x[2])")},
    {.name = "exp", .text = HEADERS KERNEL("exp(d[1])")},
    {.name = "sin", .text = HEADERS KERNEL("sin(d[1])")},
    {.name = "pow", .text = HEADERS KERNEL("pow(d[1], d[2])")},
    {.name = "tgamma", .text = HEADERS KERNEL("tgamma(d[1])")},
};
enum { ROUNDS = 201, FIRST_CALL = 5, TRIAL_COUNT = sizeof trials / sizeof *trials };

static double time_compile(devk_compiler *compiler, const char *text) {
  devk_source source = {"k.c", text, strlen(text)};
  double start = clock_milliseconds();
  devk_result *result = devk_compile(compiler, &source, 1, (const char *[]){"--no-cache"}, 1);
  double elapsed = clock_milliseconds() - start;
  if (!devk_result_ok(result)) {
    fputs(devk_result_log(result), stderr);
    exit(EXIT_FAILURE);
  }
  devk_result_destroy(result);
  return elapsed;
}

static int by_value(const void *a, const void *b) {
  double difference = *(const double *)a - *(const double *)b;
  return (difference > 0) - (difference < 0);
}

static double median_excess(const double *times, const double *base) {
  double excess[ROUNDS];
  for (int round = 0; round < ROUNDS; round++)
    excess[round] = times[round] - (base ? base[round] : 0);
  qsort(excess, ROUNDS, sizeof *excess, by_value);
  return excess[ROUNDS / 2];
}

int main(void) {
  static double times[TRIAL_COUNT][ROUNDS];
  devk_compiler *compiler = devk_compiler_create();
  for (int round = 0; round < ROUNDS; round++) {
    time_compile(compiler, trials[0].text); // or the first would pay for following the largest
    for (int i = 0; i < TRIAL_COUNT; i++)
      times[i][round] = time_compile(compiler, trials[i].text);
  }
  devk_compiler_destroy(compiler);
  printf("%-28s %6.2f ms\n", trials[0].name, median_excess(times[0], NULL));
  for (int i = 1; i < TRIAL_COUNT; i++) // a call is measured against the headers alone
    printf("%-28s %+6.2f ms\n", trials[i].name, median_excess(times[i], times[i >= FIRST_CALL]));
  return EXIT_SUCCESS;
}

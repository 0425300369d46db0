// What the device headers and library add to a warm compile. Usage: device_library_bench [ROUNDS]
// The sources take turns, and each keeps its least time, which other load on the machine cannot
// lower.
#include <devk/devk.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define HEADERS "#include <math.h>\n#include <devk/cuda.h>\n"
#define KERNEL(value) "__global__ void k(float *x, double *d) { *x = " value "; }\n"

static struct {
  const char *name, *text;
  double least;
} trials[] = {
    {.name = "no header", .text = KERNEL("x[1] * x[2]")},
    {.name = "<math.h> and <devk/cuda.h>", .text = HEADERS KERNEL("x[1] * x[2]")},
    {.name = "the same, every part", .text = "#define A(a) a##a\n" HEADERS KERNEL("x[1] * x[2]")},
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
enum { TRIAL_COUNT = sizeof trials / sizeof *trials };

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_compile(devk_compiler *compiler, const char *text) {
  devk_source source = {"k.c", text, strlen(text)};
  double start = now_ms();
  devk_result *result = devk_compile(compiler, &source, 1, (const char *[]){"--no-cache"}, 1);
  double elapsed = now_ms() - start;
  if (!devk_result_ok(result)) {
    fputs(devk_result_log(result), stderr);
    exit(EXIT_FAILURE);
  }
  devk_result_destroy(result);
  return elapsed;
}

int main(int argc, char **argv) {
  long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 100;
  devk_compiler *compiler = devk_compiler_create();
  for (long round = 0; round < rounds; round++)
    for (int i = 0; i < TRIAL_COUNT; i++) {
      double elapsed = time_compile(compiler, trials[i].text);
      if (round == 0 || elapsed < trials[i].least)
        trials[i].least = elapsed;
    }
  devk_compiler_destroy(compiler);
  for (int i = 0; i < TRIAL_COUNT; i++) {
    double base = trials[i < 3 ? 0 : 1].least; // a call is measured against the headers alone
    printf("%-28s %6.2f ms  %+.2f\n", trials[i].name, trials[i].least, trials[i].least - base);
  }
  return EXIT_SUCCESS;
}

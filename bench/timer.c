// Compiles files through libdevk, or through NVRTC, and prints the milliseconds that each took.
// With an argument it compiles that file. Without, it stays warm and reads paths, one a line.
#include "support/clock.h"
#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef DEVK
#include <devk/devk.h>

static bool compile(const char *name, struct text source) {
  static const char *const options[] = {"--arch=sm_90", "--no-cache", "-idirafter/usr/include"};
  static devk_compiler *compiler;
  compiler = compiler ? compiler : devk_compiler_create();
  devk_result *result = devk_compile(compiler, &(devk_source){name, source.data, source.size}, 1,
                                     options, COUNT(options));
  bool ok = devk_result_ok(result);
  fputs(devk_result_log(result), stderr);
  devk_result_destroy(result);
  return ok;
}
#else
#include <nvrtc.h>

static bool compile(const char *name, struct text source) {
  static const char *const options[] = {"--gpu-architecture=compute_90", "--minimal",
                                        PEER_LIBC_FLAG, "-I/usr/include"};
  nvrtcProgram program;
  size_t size = 0;
  nvrtcCreateProgram(&program, source.data, name, 0, NULL, NULL);
  bool ok = nvrtcCompileProgram(program, COUNT(options), options) == NVRTC_SUCCESS &&
            nvrtcGetPTXSize(program, &size) == NVRTC_SUCCESS;
  char *ptx = malloc(size + 1);
  ok = ok && nvrtcGetPTX(program, ptx) == NVRTC_SUCCESS;
  free(ptx);
  nvrtcDestroyProgram(&program);
  return ok;
}
#endif

static bool time_one(const char *name) {
  struct arena arena = {0};
  struct text source = {0};
  bool ok = read_file(&arena, name, &source);
  double start = clock_milliseconds();
  ok = ok && compile(name, source);
  printf("%f\n", clock_milliseconds() - start);
  arena_free(&arena);
  return fflush(stdout) == 0 && ok;
}

int main(int count, char **arguments) {
  if (count > 1)
    return !time_one(arguments[1]);
  char name[4096];
  while (scanf(" %4095[^\n]", name) == 1)
    if (!time_one(name))
      return EXIT_FAILURE;
  return EXIT_SUCCESS;
}

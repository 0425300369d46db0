// Stands in for Csmith's own run-time header, so that a generated program is a test case.
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(value) (value)
#include <csmith/safe_math.h>

static uint64_t checksum;

static void transparent_crc(uint64_t value, const char *name, int print) {
  (void)name, (void)print;
  checksum = (checksum ^ value) * 0x100000001b3 + 1;
}

#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(...)
#define printf(...) ((void)0)
#define main generated_main
int generated_main(void);

#ifdef __DEVK__
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  generated_main();
  out[0] = checksum * in[0];
}
#else
int host_main(void) __asm__("main");
int host_main(void) {
  generated_main();
  return fprintf(stdout, "%lu", checksum) < 0;
}
#endif

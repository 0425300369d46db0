// A program runs on the device and, built with the host's C library, on the host. Both must record
// the same values.
#pragma once

#include <stdint.h>

typedef struct {
  int64_t line;
  double value;
} record;

static record *next_record;
static volatile int zero; // hides constants from the optimizer

#define NUMBER(x) (void)(*next_record++ = (record){__LINE__, (x)})
#define BITS(x) record_bits(__LINE__, (uint64_t)(x))
#define TEXT(x) record_text(__LINE__, x)

static inline void record_bits(int line, uint64_t bits) {
  *next_record++ = (record){line, bits >> 32};
  *next_record++ = (record){line, (uint32_t)bits};
}

static inline void record_text(int line, const char *text) {
  uint32_t hash = !text;
  for (; text && *text; text++)
    hash = hash * 31 + (unsigned char)*text;
  *next_record++ = (record){line, hash};
}

static void run(void);

#ifdef __DEVK__
[[clang::device_kernel]]
#endif
void test(record *records) {
  next_record = records;
  run();
}

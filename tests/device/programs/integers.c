// <stdlib.h>, <inttypes.h>, the limits, and conversions of 128-bit integers.
#include "program.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

static void parse(const char *text, int base) {
  char *end = NULL;
  errno = 0;
  BITS(strtol(text, &end, base));
  NUMBER(errno * 100 + (end - text));
  errno = 0;
  BITS(strtoumax(text, &end, base));
  NUMBER(errno * 100 + (end - text));
}

static void parse_all(void) {
  static const char *const texts[] = {"",
                                      "  -",
                                      "\t+12z",
                                      "0x",
                                      "-0X1fg",
                                      "0789",
                                      "zZ",
                                      "-1",
                                      "9223372036854775807",
                                      "9223372036854775808",
                                      "-9223372036854775808",
                                      "-9223372036854775809",
                                      "18446744073709551615",
                                      "-18446744073709551616"};
  static const int bases[] = {0, 2, 10, 16, 36};
  for (size_t i = zero; i < sizeof texts / sizeof *texts; i++)
    for (size_t j = zero; j < sizeof bases / sizeof *bases; j++)
      parse(texts[i], bases[j]);
  NUMBER(atoi(" -42x" + zero) + atoll("12345678901" + zero));
}

static int by_value(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }

static void sort(int count) {
  short *values = calloc(count + 1, sizeof *values);
  for (int i = 0; i < count; i++)
    values[i] += i * 37 % 11 - 3;
  qsort(values, count, sizeof *values, by_value);
  for (int i = 0; i <= count; i++)
    NUMBER(values[i]);
  for (short key = -4; key < 9; key++) {
    short *found = bsearch(&key, values, count, sizeof key, by_value);
    NUMBER(found ? *found : 99);
  }
  free(values);
}

static void convert_wide(unsigned __int128 x) {
  NUMBER((float)x);
  NUMBER((double)x);
  NUMBER((float)(__int128)-x);
  NUMBER((double)(__int128)-x);
  unsigned __int128 back = (double)(x / 2) * 1.3;
  __int128 negative = (float)(x / 4) * -1.3f;
  BITS(back ^ back >> 63);
  BITS(negative ^ negative >> 63);
}

#define LIMIT(x) (BITS(x), NUMBER(sizeof(x) * 2 + ((x) * 0 - 1 < 0)))

static void run(void) {
  parse_all();
  for (int count = zero; count < 40; count += count + 1)
    sort(count);
  NUMBER(!calloc(SIZE_MAX / 2 + zero, 4) + abs(zero - 3) + llabs(zero - 4LL) + imaxabs(zero - 5));
  NUMBER(div(zero - 7, 2).rem * 100 + ldiv(zero - 7, 2).quot * 10 + imaxdiv(7, zero - 2).quot);
  for (int shift = zero; shift < 128; shift += 9) // at, and just above, ties of both widths
    for (int tie = 24; tie <= 53; tie += 29)
      for (int extra = 0; extra < 2; extra++)
        convert_wide(
            (((unsigned __int128)1 << 127 | (unsigned __int128)1 << (127 - tie)) >> shift) + extra);
  LIMIT(INT8_MIN), LIMIT(UINT16_MAX), LIMIT(INT32_MIN), LIMIT(UINT32_MAX), LIMIT(INT64_MIN);
  LIMIT(INT_FAST16_MAX), LIMIT(UINT_LEAST8_MAX), LIMIT(SIZE_MAX), LIMIT(PTRDIFF_MIN);
  LIMIT(UINT64_C(1)), LIMIT(UINT8_C(1)), LIMIT(LONG_MIN), LIMIT(ULLONG_MAX), LIMIT(CHAR_MIN);
  TEXT(PRId64 PRIx32 PRIuPTR PRIXFAST16 SCNd8 SCNu16);
}

/* Exact decimal numbers, for converting between text and floats. */
#pragma once

#include <stdint.h>

/* More than the 767 that a double, or a midpoint between two, can have. */
enum { DECIMAL_DIGITS = 800, DECIMAL_STEP = 60 };

/* 0.d1 d2 d3 ... times 10 to the `point`. The first and the last digit are not 0. */
typedef struct {
  int count, point;
  bool has_more; /* digits that are not 0 were dropped */
  uint8_t digits[DECIMAL_DIGITS + 20];
} decimal;

static inline int decimal_digit(const decimal *d, int index) {
  return index >= 0 && index < d->count ? d->digits[index] : 0;
}

void __devk_decimal_append(decimal *d, int digit);
void __devk_decimal_trim(decimal *d);
/* Multiplies by 2 to the `exponent`. */
void __devk_decimal_scale(decimal *d, int exponent);
/* Rounds to `kept` digits, ties to even. */
void __devk_decimal_round(decimal *d, int kept);

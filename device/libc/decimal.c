#include "decimal.h"

void __devk_decimal_append(decimal *d, int digit) {
  if (d->count < DECIMAL_DIGITS)
    d->digits[d->count++] = digit;
  else
    d->has_more |= digit != 0;
}

void __devk_decimal_trim(decimal *d) {
  for (; d->count > DECIMAL_DIGITS || (d->count && !d->digits[d->count - 1]); d->count--)
    d->has_more |= d->digits[d->count - 1] != 0;
}

static void multiply(decimal *d, int shift) {
  enum { MOST_NEW_DIGITS = 19 };
  uint64_t carry = 0;
  int first = d->count + MOST_NEW_DIGITS, end = first;
  for (int i = d->count - 1; i >= 0 || carry; i--, carry /= 10) {
    carry += (uint64_t)decimal_digit(d, i) << shift;
    d->digits[--first] = carry % 10;
  }
  d->point += end - first - d->count;
  d->count = end - first;
  __builtin_memmove(d->digits, d->digits + first, d->count);
}

/* Long division, in place: the quotient's digits never overtake the dividend's. */
static void divide(decimal *d, int shift) {
  uint64_t rest = 0;
  int count = d->count;
  d->count = 0;
  for (int i = 0; i < count || rest; i++) {
    rest = rest * 10 + (i < count ? d->digits[i] : 0);
    if (d->count || rest >> shift)
      __devk_decimal_append(d, (int)(rest >> shift));
    else
      d->point--;
    rest &= (UINT64_C(1) << shift) - 1;
  }
}

[[gnu::noinline]] void __devk_decimal_scale(decimal *d, int exponent) {
  for (int left = __builtin_abs(exponent); left > 0 && d->count; left -= DECIMAL_STEP) {
    int shift = left < DECIMAL_STEP ? left : DECIMAL_STEP;
    if (exponent > 0)
      multiply(d, shift);
    else
      divide(d, shift);
    __devk_decimal_trim(d);
  }
}

[[gnu::noinline]] void __devk_decimal_round(decimal *d, int kept) {
  if (kept >= d->count)
    return;
  int next = decimal_digit(d, kept);
  bool is_above = kept + 1 < d->count || d->has_more;
  bool rises = next > 5 || (next == 5 && (is_above || decimal_digit(d, kept - 1) % 2));
  d->count = kept < 0 ? 0 : kept;
  while (rises && d->count && d->digits[d->count - 1] == 9)
    d->count--;
  if (rises && !d->count) {
    d->digits[d->count++] = 0;
    d->point++;
  }
  if (rises)
    d->digits[d->count - 1]++;
  __devk_decimal_trim(d);
}

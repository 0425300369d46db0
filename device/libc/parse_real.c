/* strtod and its kin, correctly rounded. */
#include "decimal.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { HUGE_EXPONENT = 1 << 28 };

/* bits * 2^exponent. The lowest bit is set if any below it would be. */
typedef struct {
  uint64_t bits;
  int exponent;
} binary;

typedef struct {
  double value;
  bool is_out_of_range;
  const char *end;
} parsed_real;

static int read_exponent(const char **at, char letter) {
  if (tolower(**at) != letter)
    return 0;
  const char *sign = *at + 1, *digit = sign + (*sign == '+' || *sign == '-');
  int value = 0;
  for (; isdigit(*digit); *at = ++digit)
    value = value < HUGE_EXPONENT / 10 ? value * 10 + (*digit - '0') : value;
  return *sign == '-' ? -value : value;
}

static binary read_hexadecimal(const char **at) {
  binary result = {0};
  for (bool after_point = false; isxdigit(**at) || (**at == '.' && !after_point); ++*at) {
    int digit = isdigit(**at) ? **at - '0' : tolower(**at) - 'a' + 10;
    bool is_full = result.bits >> 60;
    if (**at == '.') {
      after_point = true;
      continue;
    }
    result.bits = is_full ? result.bits | (digit != 0) : result.bits << 4 | digit;
    result.exponent += 4 * (is_full - after_point);
  }
  result.exponent += read_exponent(at, 'p');
  return result;
}

/* Scales the number to an integer of 18 or 19 digits, which has at least 57 bits. */
static binary to_binary(decimal *d) {
  enum { BEYOND_DOUBLE = 400, WHOLE_DIGITS = 18 };
  if (!d->count || abs(d->point) > BEYOND_DOUBLE)
    return (binary){d->count != 0, d->point > 0 ? HUGE_EXPONENT : -HUGE_EXPONENT};
  binary result = {0};
  while (d->point != WHOLE_DIGITS && d->point != WHOLE_DIGITS + 1) {
    int shift = 3 * (WHOLE_DIGITS - d->point);
    __devk_decimal_scale(d, shift);
    result.exponent -= shift;
  }
  for (int i = 0; i < d->point; i++)
    result.bits = result.bits * 10 + decimal_digit(d, i);
  result.bits |= d->count > d->point || d->has_more;
  return result;
}

static binary read_decimal(const char **at) {
  decimal d;
  d.count = d.point = d.has_more = 0;
  for (bool after_point = false; isdigit(**at) || (**at == '.' && !after_point); ++*at) {
    if (**at == '.') {
      after_point = true;
    } else if (**at == '0' && !d.count) {
      d.point -= after_point;
    } else {
      __devk_decimal_append(&d, **at - '0');
      d.point += !after_point;
    }
  }
  d.point += read_exponent(at, 'e');
  __devk_decimal_trim(&d);
  return to_binary(&d);
}

static parsed_real round_binary(binary x, bool is_float) {
  if (!x.bits)
    return (parsed_real){0};
  int zeros = __builtin_clzg(x.bits), top = x.exponent + 64 - zeros;
  int precision = is_float ? FLT_MANT_DIG : DBL_MANT_DIG,
      least = is_float ? FLT_MIN_EXP : DBL_MIN_EXP;
  int kept = top < least ? precision - (least - top) : precision;
  if (kept < 0)
    return (parsed_real){.is_out_of_range = true};
  uint64_t bits = x.bits << zeros, whole = bits >> 1 >> (63 - kept), rest = bits << kept;
  whole += (rest | (whole & 1)) > UINT64_C(1) << 63 && rest >> 63;
  double value = ldexp((double)whole, top - kept);
  value = is_float ? (float)value : value;
  return (parsed_real){.value = value, .is_out_of_range = isinf(value) || (top < least && rest)};
}

static const char *after_nan(const char *text) {
  const char *close = text + (*text == '(');
  while (*text == '(' && (isalnum(*close) || *close == '_'))
    close++;
  return *text == '(' && *close == ')' ? close + 1 : text;
}

static parsed_real parse_magnitude(const char *at, bool is_float) {
  if (strncasecmp(at, "inf", 3) == 0)
    return (parsed_real){INFINITY, false, at + (strncasecmp(at, "infinity", 8) == 0 ? 8 : 3)};
  if (strncasecmp(at, "nan", 3) == 0)
    return (parsed_real){NAN, false, after_nan(at + 3)};
  if (!isdigit(at[*at == '.']))
    return (parsed_real){0};
  bool is_hexadecimal = *at == '0' && tolower(at[1]) == 'x' && isxdigit(at[2 + (at[2] == '.')]);
  at += is_hexadecimal ? 2 : 0;
  parsed_real result =
      round_binary(is_hexadecimal ? read_hexadecimal(&at) : read_decimal(&at), is_float);
  result.end = at;
  return result;
}

[[gnu::noinline]] static parsed_real parse_real(const char *text, bool is_float) {
  const char *sign = text;
  while (isspace(*sign))
    sign++;
  parsed_real result = parse_magnitude(sign + (*sign == '+' || *sign == '-'), is_float);
  result.value = result.end && *sign == '-' ? -result.value : result.value;
  result.end = result.end ? result.end : text;
  return result;
}

static double convert_real(const char *text, char **end, bool is_float) {
  parsed_real parsed = parse_real(text, is_float);
  if (end)
    *end = (char *)parsed.end;
  if (parsed.is_out_of_range)
    errno = ERANGE;
  return parsed.value;
}

float strtof(const char *restrict text, char **restrict end) {
  return (float)convert_real(text, end, true);
}
double strtod(const char *restrict text, char **restrict end) {
  return convert_real(text, end, false);
}
long double strtold(const char *restrict text, char **restrict end) { return strtod(text, end); }
double atof(const char *text) { return parse_real(text, false).value; }

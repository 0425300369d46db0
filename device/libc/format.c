/* snprintf and its kin, with all of C's conversions but those of wide characters. */
#include "decimal.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define APART [[gnu::noinline]] static

typedef struct {
  char *text;
  size_t room, length;
} sink;

typedef struct {
  bool left, zeros, alternate, capitals;
  char sign, letter;    /* the sign of a number that is not negative, or 0 */
  int width, precision; /* a negative precision is none */
  int bits;             /* of an integer argument */
} conversion;

typedef struct {
  uint64_t bits; /* of an integer or a double */
  const char *text;
} argument;

APART void repeat(sink *out, char c, long count) {
  for (long i = 0; i < count && out->length + i < out->room; i++)
    out->text[out->length + i] = c;
  out->length += count > 0 ? count : 0;
}

static void put(sink *out, char c) { repeat(out, c, c != 0); }

static void put_letter(sink *out, const conversion *how, char c) {
  put(out, how->capitals ? toupper(c) : c);
}

APART void put_digits(sink *out, const conversion *how, uint64_t value, unsigned base, int least) {
  char digits[64];
  int count = 0;
  for (; value; value /= base)
    digits[count++] = "0123456789abcdef"[value % base];
  repeat(out, '0', (long)least - count);
  while (count)
    put_letter(out, how, digits[--count]);
}

static void put_exponent(sink *out, const conversion *how, char letter, int exponent, int least) {
  put_letter(out, how, letter);
  put(out, exponent < 0 ? '-' : '+');
  put_digits(out, how, __builtin_abs(exponent), 10, least);
}

static void put_integer(sink *out, const conversion *how, uint64_t value, long zeros) {
  bool is_signed = how->letter == 'd' || how->letter == 'i';
  bool negative = is_signed && value >> (how->bits - 1) & 1;
  unsigned base = how->letter == 'x' ? 16 : how->letter == 'o' ? 8 : how->letter == 'b' ? 2 : 10;
  int least = how->precision < 0 ? 1 : how->precision;
  value = (negative ? -value : value) & UINT64_MAX >> (64 - how->bits);
  put(out, negative ? '-' : is_signed ? how->sign : 0);
  if (how->alternate && value && (base == 16 || base == 2)) {
    put(out, '0');
    put_letter(out, how, how->letter);
  }
  if (how->alternate && base == 8)
    least = __builtin_elementwise_max(least, (66 - __builtin_clzg(value, 64)) / 3 + 1);
  repeat(out, '0', zeros);
  put_digits(out, how, value, base, least);
}

static void put_hexadecimal(sink *out, const conversion *how, uint64_t bits, long zeros) {
  enum { DIGITS = 13, FRACTION = 52, BIAS = 1023 };
  int field = (int)(bits >> FRACTION), exponent = !bits ? 0 : (field ? field : 1) - BIAS;
  uint64_t one = UINT64_C(1) << FRACTION, value = (bits & (one - 1)) | (field ? one : 0);
  int precision = how->precision < 0 ? DIGITS - __builtin_ctzg(value | one) / 4 : how->precision;
  int shown = precision < DIGITS ? precision : DIGITS, dropped = 4 * (DIGITS - shown);
  if (dropped)
    value = (value + (UINT64_C(1) << (dropped - 1)) - 1 + (value >> dropped & 1)) >> dropped;
  put(out, '0');
  put_letter(out, how, 'x');
  repeat(out, '0', zeros);
  put_digits(out, how, value >> 4 * shown, 16, 1);
  put(out, precision || how->alternate ? '.' : 0);
  put_digits(out, how, value & ((UINT64_C(1) << 4 * shown) - 1), 16, shown);
  repeat(out, '0', precision - shown);
  put_exponent(out, how, 'p', exponent, 1);
}

static void to_decimal(decimal *d, double magnitude) {
  int exponent = 0;
  sink digits = {(char *)d->digits, DECIMAL_DIGITS, 0};
  put_digits(&digits, &(conversion){0}, (uint64_t)(frexp(magnitude, &exponent) * 0x1p53), 10, 1);
  d->count = d->point = (int)digits.length;
  d->has_more = false;
  for (int i = 0; i < d->count; i++)
    d->digits[i] -= '0';
  __devk_decimal_trim(d);
  __devk_decimal_scale(d, exponent - 53);
}

static void put_decimal(sink *out, const conversion *how, double magnitude) {
  decimal d;
  to_decimal(&d, magnitude);
  long places = how->precision < 0 ? 6 : how->precision;
  places -= how->letter == 'g' && places;
  long kept = places + (how->letter == 'f' ? d.point : 1);
  __devk_decimal_round(&d, kept < DECIMAL_DIGITS ? (int)kept : DECIMAL_DIGITS);
  bool is_fixed =
      how->letter == 'f' || (how->letter == 'g' && d.point > -4 && d.point <= places + 1);
  int point = is_fixed ? d.point : 1;
  if (how->letter == 'g')
    places = (how->alternate ? places + 1 : d.count) - point;
  for (int i = point > 0 ? 0 : point - 1; i < point; i++)
    put(out, '0' + decimal_digit(&d, i));
  put(out, places > 0 || how->alternate ? '.' : 0);
  for (int i = point; i < d.count && places > 0; i++, places--)
    put(out, '0' + decimal_digit(&d, i));
  repeat(out, '0', places);
  if (!is_fixed)
    put_exponent(out, how, 'e', d.point - 1, 2);
}

static void put_text(sink *out, const conversion *how, const char *text, int limit) {
  for (int i = 0; i != limit && text[i]; i++)
    put_letter(out, how, text[i]);
}

static bool is_real(char letter) { return letter == 'a' || (letter >= 'e' && letter <= 'g'); }

APART void put_argument(sink *out, const conversion *how, argument value, long zeros) {
  double magnitude = __builtin_bit_cast(double, value.bits &INT64_MAX);
  if (is_real(how->letter))
    put(out, value.bits >> 63 ? '-' : how->sign);
  if (value.text) {
    put_text(out, how, value.text, how->letter == 's' ? how->precision : -1);
  } else if (how->letter == 'c') {
    repeat(out, (char)value.bits, 1);
  } else if (how->letter == 'a') {
    put_hexadecimal(out, how, value.bits & INT64_MAX, zeros);
  } else if (is_real(how->letter)) {
    repeat(out, '0', zeros);
    put_decimal(out, how, magnitude);
  } else {
    put_integer(out, how, value.bits, zeros);
  }
}

/* A first run, into nothing, measures it. */
static void put_padded(sink *out, const conversion *how, argument value) {
  sink measure = {0};
  if (how->width)
    put_argument(&measure, how, value, 0);
  long padding = how->width - (long)measure.length;
  bool zeros = how->zeros && !how->left && !value.text && how->letter != 'c' &&
               (is_real(how->letter) || how->precision < 0);
  repeat(out, ' ', how->left || zeros ? 0 : padding);
  put_argument(out, how, value, zeros ? padding : 0);
  repeat(out, ' ', how->left ? padding : 0);
}

static int read_size(const char **at, va_list *arguments) {
  if (**at == '*' && ++*at)
    return va_arg(*arguments, int);
  long size = 0;
  for (; isdigit(**at); ++*at)
    size = __builtin_elementwise_min(size * 10 + (**at - '0'), (long)INT_MAX);
  return (int)size;
}

static conversion read_conversion(const char **at, va_list *arguments) {
  conversion how = {.bits = 32};
  for (; **at && strchr("-+ #0", **at); ++*at) {
    how.left |= **at == '-';
    how.zeros |= **at == '0';
    how.alternate |= **at == '#';
    how.sign = **at == '+' || (**at == ' ' && !how.sign) ? **at : how.sign;
  }
  how.width = read_size(at, arguments);
  how.left |= how.width < 0;
  how.width = __builtin_elementwise_abs(how.width);
  how.precision = **at == '.' && ++*at ? read_size(at, arguments) : -1;
  for (; **at && strchr("hlLjzt", **at); ++*at)
    how.bits = **at == 'h' && how.bits > 8 ? how.bits / 2 : 64;
  how.capitals = isupper(**at);
  how.letter = tolower(**at);
  *at += **at != 0;
  return how;
}

static argument read_argument(conversion *how, va_list *arguments) {
  if (is_real(how->letter)) {
    double x = va_arg(*arguments, double);
    return (argument){__builtin_bit_cast(uint64_t, x), isnan(x) ? "nan" : isinf(x) ? "inf" : NULL};
  }
  if (how->letter != 's' && how->letter != 'p')
    return (argument){.bits = how->bits == 64 ? va_arg(*arguments, uint64_t)
                                              : va_arg(*arguments, unsigned)};
  const char *pointer = va_arg(*arguments, const char *);
  if (how->letter == 's')
    return (argument){.text = pointer ? pointer : "(null)"};
  how->letter = 'x';
  how->alternate = true;
  how->bits = 64;
  return (argument){(uintptr_t)pointer, pointer ? NULL : "(nil)"};
}

static bool convert_one(sink *out, conversion how, va_list *arguments) {
  bool is_wide = how.bits == 64 && (how.letter == 'c' || how.letter == 's');
  if (is_wide || !how.letter || !strchr("%nabcdefgiopsux", how.letter))
    return false;
  if (how.letter == '%') {
    put(out, '%');
  } else if (how.letter == 'n') {
    __builtin_memcpy(va_arg(*arguments, void *), &out->length, how.bits / 8);
  } else {
    argument value = read_argument(&how, arguments);
    put_padded(out, &how, value);
  }
  return true;
}

[[gnu::noinline]] int vsnprintf(char *restrict text, size_t size, const char *restrict format,
                                va_list given) {
  sink out = {text, size - (size > 0), 0};
  va_list arguments;
  va_copy(arguments, given);
  bool is_valid = true;
  for (const char *at = format; *at && is_valid;)
    if (*at++ == '%')
      is_valid = convert_one(&out, read_conversion(&at, &arguments), &arguments);
    else
      put(&out, at[-1]);
  va_end(arguments);
  if (size)
    text[out.length < out.room ? out.length : out.room] = '\0';
  return is_valid && out.length <= INT_MAX ? (int)out.length : -1;
}

int vsprintf(char *restrict text, const char *restrict format, va_list arguments) {
  return vsnprintf(text, SIZE_MAX, format, arguments);
}

#define FORMAT_INTO(text, size, format)                                                            \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  int length = vsnprintf(text, size, format, arguments);                                           \
  va_end(arguments);                                                                               \
  return length

int snprintf(char *restrict text, size_t size, const char *restrict format, ...) {
  FORMAT_INTO(text, size, format);
}

int sprintf(char *restrict text, const char *restrict format, ...) {
  FORMAT_INTO(text, SIZE_MAX, format);
}

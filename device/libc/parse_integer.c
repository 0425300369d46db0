/* strtol and its kin, as C17 defines them. long, long long and intmax_t all have 64 bits. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

enum { LARGEST_BASE = 36 };

typedef struct {
  unsigned long magnitude;
  bool negative, overflowed;
  const char *end;
} parsed_integer;

static int digit_value(char c) {
  if (isdigit(c))
    return c - '0';
  return isalpha(c) ? tolower(c) - 'a' + 10 : LARGEST_BASE;
}

static parsed_integer parse(const char *text, int base) {
  parsed_integer result = {.end = text};
  if (base < 0 || base == 1 || base > LARGEST_BASE)
    return result;
  while (isspace(*text))
    text++;
  if (*text == '+' || *text == '-')
    result.negative = *text++ == '-';
  if ((base == 0 || base == 16) && text[0] == '0' && tolower(text[1]) == 'x' && isxdigit(text[2])) {
    base = 16;
    text += 2;
  } else if (base == 0) {
    base = *text == '0' ? 8 : 10;
  }
  for (; digit_value(*text) < base; result.end = ++text) {
    result.overflowed |= __builtin_umull_overflow(result.magnitude, base, &result.magnitude);
    result.overflowed |=
        __builtin_uaddl_overflow(result.magnitude, digit_value(*text), &result.magnitude);
  }
  return result;
}

static unsigned long value_of(parsed_integer parsed) {
  return parsed.negative ? -parsed.magnitude : parsed.magnitude;
}

static unsigned long convert(const char *text, char **end, int base, bool is_signed) {
  parsed_integer parsed = parse(text, base);
  if (end)
    *end = (char *)parsed.end;
  unsigned long limit = is_signed ? (unsigned long)LONG_MAX + parsed.negative : ULONG_MAX;
  if (!parsed.overflowed && parsed.magnitude <= limit)
    return value_of(parsed);
  errno = ERANGE;
  return limit;
}

#define DEFINE_CONVERSION(T, name)                                                                 \
  T name(const char *restrict text, char **restrict end, int base) {                               \
    return (T)convert(text, end, base, (T)~0ULL < 1);                                              \
  }
DEFINE_CONVERSION(long, strtol)
DEFINE_CONVERSION(long long, strtoll)
DEFINE_CONVERSION(intmax_t, strtoimax)
DEFINE_CONVERSION(unsigned long, strtoul)
DEFINE_CONVERSION(unsigned long long, strtoull)
DEFINE_CONVERSION(uintmax_t, strtoumax)

/* These need no errno, and so no memory for it. */
int atoi(const char *text) { return (int)value_of(parse(text, 10)); }
long atol(const char *text) { return (long)value_of(parse(text, 10)); }
long long atoll(const char *text) { return (long long)value_of(parse(text, 10)); }

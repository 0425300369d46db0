// The host is little-endian, as every device is.
#include "support/element.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 wide;

static const char out_of_range[] = "is out of range";

static struct element whole_element(const devk_param *param) {
  return param->kind == DEVK_KIND_POINTER || param->kind == DEVK_KIND_LOCAL
             ? (struct element){param->element_kind, param->element_size}
             : (struct element){param->kind, param->size};
}

size_t stored_lanes(const devk_param *param) {
  size_t lanes = param->lanes ? param->lanes : 1;
  while (whole_element(param).size % lanes && lanes & (lanes - 1))
    lanes++;
  return lanes;
}

struct element element_of(const devk_param *param) {
  struct element element = whole_element(param);
  if (param->lanes)
    element = (struct element){param->lane_kind, element.size / stored_lanes(param)};
  if (element.kind == DEVK_KIND_POINTER || !element.size)
    return (struct element){DEVK_KIND_UNSIGNED, element.size ? element.size : 1};
  if (element.size > (element.kind == DEVK_KIND_FLOAT ? sizeof(double) : sizeof(__int128)))
    element.kind = DEVK_KIND_BYTES;
  return element;
}

static bool is_real(struct element element) {
  return element.kind == DEVK_KIND_FLOAT || element.kind == DEVK_KIND_BFLOAT;
}

static wide load_integer(struct element element, const void *from) {
  bool negative = element.kind == DEVK_KIND_SIGNED && ((const char *)from)[element.size - 1] & 0x80;
  wide value = negative ? ~(wide)0 : 0;
  memcpy(&value, from, element.size);
  return value;
}

static uint16_t round_to_bfloat(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return isnan(value) ? 0x7fc0 : (uint16_t)((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

void store_real(struct element element, double value, void *to) {
  if (element.kind == DEVK_KIND_BFLOAT)
    memcpy(to, &(uint16_t){round_to_bfloat((float)value)}, element.size);
  else if (!is_real(element))
    memcpy(to, &(__int128){(int64_t)value}, element.size);
  else if (element.size == sizeof(_Float16))
    memcpy(to, &(_Float16){(_Float16)value}, element.size);
  else if (element.size == sizeof(float))
    memcpy(to, &(float){(float)value}, element.size);
  else
    memcpy(to, &value, element.size);
}

double load_real(struct element element, const void *from) {
  union {
    char bytes[sizeof(double)];
    _Float16 half;
    float single;
    double whole;
  } value = {0};
  if (!is_real(element))
    return element.kind == DEVK_KIND_SIGNED ? (double)(__int128)load_integer(element, from)
                                            : (double)load_integer(element, from);
  bool is_top_half = element.kind == DEVK_KIND_BFLOAT;
  memcpy(value.bytes + (is_top_half ? 2 : 0), from, element.size);
  if (is_top_half || element.size == sizeof(float))
    return value.single;
  return element.size == sizeof(double) ? value.whole : (double)value.half;
}

static const char *parse_real(struct element element, const char *text, void *to) {
  char *end;
  errno = 0;
  double value = element.size == sizeof(float) ? strtof(text, &end) : strtod(text, &end);
  if (end == text || (*end && !equals(end, "f")))
    return "is not a number";
  bool is_infinite = isinf(value) && errno != ERANGE;
  store_real(element, value, to);
  return isinf(load_real(element, to)) && !is_infinite ? out_of_range : NULL;
}

static const char *parse_magnitude(const char *text, wide *value) {
  bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
  unsigned base = is_hex ? 16 : 10;
  text += is_hex ? 2 : 0;
  if (!*text || text[strspn(text, is_hex ? "0123456789abcdefABCDEF" : "0123456789")])
    return "is not a whole number";
  for (*value = 0; *text; text++) {
    unsigned digit = (unsigned)(*text <= '9' ? *text - '0' : tolower(*text) - 'a' + 10);
    if (__builtin_mul_overflow(*value, base, value) || __builtin_add_overflow(*value, digit, value))
      return out_of_range;
  }
  return NULL;
}

static const char *parse_integer(struct element element, const char *text, void *to) {
  bool negative = *text == '-';
  wide value, most = element.kind == DEVK_KIND_BOOL ? 1 : ~(wide)0 >> (128 - 8 * element.size);
  const char *problem = parse_magnitude(text + (negative || *text == '+'), &value);
  if (problem)
    return problem;
  if (element.kind == DEVK_KIND_SIGNED)
    most = most / 2 + negative;
  else if (negative)
    most = 0;
  memcpy(to, &(wide){negative ? -value : value}, element.size);
  return value > most ? out_of_range : NULL;
}

const char *parse_element(struct element element, const char *text, void *to) {
  if (element.kind == DEVK_KIND_BOOL && has_word("false true", text))
    text = equals(text, "true") ? "1" : "0";
  if (element.kind == DEVK_KIND_BYTES)
    return "needs a type that is a number; give zeros:N or @FILE";
  return is_real(element) ? parse_real(element, text, to) : parse_integer(element, text, to);
}

bool fits_width(const devk_param *param, const void *element) {
  const char *spelled = strstr(param->type, "_BitInt(");
  long bits = spelled ? strtol(spelled + strlen("_BitInt("), NULL, 10) : 0;
  struct element type = element_of(param);
  if (bits < 1 || bits > 127 || type.kind == DEVK_KIND_BYTES)
    return true;
  wide bias = type.kind == DEVK_KIND_SIGNED ? (wide)1 << (bits - 1) : 0;
  return (load_integer(type, element) + bias) >> bits == 0;
}

// As few digits as read back to the same value, though never so few as to round a whole number.
static void print_real(struct arena *arena, struct text *out, struct element element,
                       const void *from) {
  double value = load_real(element, from);
  char text[32], again[sizeof(double)];
  bool is_whole = fabs(value) < 0x1p53 && value == (double)(int64_t)value;
  for (int digits = is_whole                         ? 17
                    : element.size == sizeof(double) ? 15
                                                     : 6;
       digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (!parse_real(element, text, again) && memcmp(again, from, element.size) == 0)
      break;
  }
  text_printf(arena, out, "%s", isnan(value) ? "nan" : text);
}

static void print_integer(struct arena *arena, struct text *out, struct element element,
                          const void *from) {
  wide value = load_integer(element, from);
  bool negative = element.kind == DEVK_KIND_SIGNED && (__int128)value < 0;
  char text[48], *first = text + sizeof text;
  value = negative ? -value : value;
  do
    *--first = (char)('0' + value % 10);
  while (value /= 10);
  if (negative)
    *--first = '-';
  text_append(arena, out, first, (size_t)(text + sizeof text - first));
}

void print_element(struct arena *arena, struct text *out, struct element element,
                   const void *from) {
  if (is_real(element))
    print_real(arena, out, element, from);
  else if (element.kind != DEVK_KIND_BYTES)
    print_integer(arena, out, element, from);
  for (size_t i = 0; element.kind == DEVK_KIND_BYTES && i < element.size; i++)
    text_printf(arena, out, "%02x", ((const unsigned char *)from)[i]);
}

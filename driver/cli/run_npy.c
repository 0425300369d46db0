// NumPy's .npy format: a magic string, a version, a header that is a Python dictionary, and the
// elements. The header's "descr" is a type such as '<f4', or a list of fields.
#include "driver/cli/run.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, DEEPEST_FIELD = 32, LARGEST_ITEM = 1 << 24 };

struct span {
  size_t offset, size;
};

struct header {
  struct arena *arena;
  const char *at;
  bool malformed;
  const char *type; // the text of "descr"
  char kind;        // NumPy's letter, or 0 for a list of fields
  struct number {
    char kind;
    size_t size;
  } number;      // what the last field is made of
  bool is_mixed; // another field is made of something else
  bool has_objects, fortran_order, has_shape;
  size_t item_size;
  LIST(struct span) big_endian; // the numbers in one item whose bytes must be reversed
  size_t shape[MOST_DIMENSIONS], rank;
};

bool is_npy(struct text file) {
  return file.size >= MAGIC_SIZE && memcmp(file.data, magic, MAGIC_SIZE) == 0;
}

static bool accept(struct header *header, const char *token) {
  header->at += strspn(header->at, " \t\r\n");
  if (header->malformed || !starts_with(header->at, token))
    return false;
  header->at += strlen(token);
  return true;
}

static void expect(struct header *header, const char *token) {
  header->malformed |= !accept(header, token);
}

// Whether a sequence has another item before `close`.
static bool has_more(struct header *header, const char *close) {
  accept(header, ",");
  return !accept(header, close) && !header->malformed;
}

static const char *read_string(struct header *header) {
  accept(header, "u");
  const char *quote = accept(header, "\"") ? "\"" : (expect(header, "'"), "'");
  const char *start = header->at;
  while (*header->at && *header->at != *quote)
    header->at += *header->at == '\\' && header->at[1] ? 2 : 1;
  const char *text = arena_copy(header->arena, start, (size_t)(header->at - start));
  expect(header, quote);
  return text;
}

// Returns the product of the extents. Python 2 wrote an L after them.
static size_t read_shape(struct header *header, size_t *shape, size_t *rank) {
  size_t count = 1;
  expect(header, "(");
  for (*rank = 0; has_more(header, ")"); accept(header, "L")) {
    header->malformed = !isdigit((unsigned char)*header->at) || *rank == MOST_DIMENSIONS;
    if (header->malformed)
      break;
    shape[*rank] = strtoull(header->at, (char **)&header->at, 10);
    header->malformed = __builtin_mul_overflow(count, shape[(*rank)++], &count);
  }
  return count;
}

// Makes `count` copies in all of the bytes from `start` on, whose spans begin at `first_span`.
static void repeat(struct header *header, size_t start, size_t first_span, size_t count) {
  size_t size = header->item_size - start, span_count = header->big_endian.count;
  if (size && count > (LARGEST_ITEM - start) / size) {
    header->malformed = true;
    return;
  }
  for (size_t copy = 1; copy < count && span_count > first_span; copy++)
    for (size_t i = first_span; i < span_count; i++) {
      struct span span = header->big_endian.items[i];
      PUSH(header->arena, &header->big_endian, (struct span){span.offset + copy * size, span.size});
    }
  header->big_endian.count = count ? header->big_endian.count : first_span;
  header->item_size = start + count * size;
}

// A complex number is two floats, and a U string so many 4-byte characters.
static void read_plain_type(struct header *header) {
  const char *type = read_string(header), *letter = type + strspn(type, "<>|=");
  size_t size = *letter ? strtoull(letter + 1, NULL, 10) : 0;
  size_t unit = *letter == 'U' ? 4 : *letter == 'c' ? size / 2 : strchr("SV", *letter) ? 1 : size;
  size_t start = header->item_size, first_span = header->big_endian.count;
  struct number number = {*letter == 'c' ? 'f' : *letter, unit};
  header->is_mixed |=
      header->number.kind && (header->number.kind != number.kind || header->number.size != unit);
  header->number = number;
  header->kind = *letter;
  header->has_objects |= *letter == 'O';
  header->malformed |= !*letter || unit > 16;
  if (*type == '>')
    PUSH(header->arena, &header->big_endian, (struct span){start, unit});
  header->item_size += unit;
  repeat(header, start, first_span, *letter == 'U' || !unit ? size : size / unit);
}

// A field is (name, type) or (name, type, shape), and a name may be (title, name).
static void read_type(struct header *header, int depth) {
  if (!accept(header, "[")) {
    read_plain_type(header);
    return;
  }
  header->malformed |= depth == DEEPEST_FIELD;
  while (has_more(header, "]")) {
    expect(header, "(");
    if (!accept(header, "("))
      read_string(header);
    else
      while (has_more(header, ")"))
        read_string(header);
    expect(header, ",");
    size_t start = header->item_size, first_span = header->big_endian.count;
    size_t shape[MOST_DIMENSIONS], rank;
    read_type(header, depth + 1);
    while (has_more(header, ")"))
      repeat(header, start, first_span, read_shape(header, shape, &rank));
  }
  header->kind = 0;
}

// Returns the number of items.
static size_t read_dictionary(struct header *header) {
  size_t count = 0;
  expect(header, "{");
  while (has_more(header, "}")) {
    const char *key = read_string(header);
    expect(header, ":");
    const char *start = header->at + strspn(header->at, " ");
    if (equals(key, "descr") && !header->type) {
      read_type(header, 0);
      header->type = arena_copy(header->arena, start, (size_t)(header->at - start));
    } else if (equals(key, "shape")) {
      count = read_shape(header, header->shape, &header->rank);
      header->has_shape = true;
    } else if (!equals(key, "fortran_order")) {
      header->malformed = true;
    } else if (!(header->fortran_order = accept(header, "True"))) {
      expect(header, "False");
    }
  }
  header->malformed |= !header->type || !header->has_shape;
  return count;
}

static char numpy_kind(devk_kind kind) {
  return kind == DEVK_KIND_BOOL       ? 'b'
         : kind == DEVK_KIND_SIGNED   ? 'i'
         : kind == DEVK_KIND_UNSIGNED ? 'u'
         : kind == DEVK_KIND_FLOAT    ? 'f'
                                      : 'V';
}

static const char *numpy_type(struct arena *arena, struct element element) {
  char kind = element.size > sizeof(uint64_t) ? 'V' : numpy_kind(element.kind);
  return arena_format(arena, "'%c%c%zu'", kind == 'V' || element.size == 1 ? '|' : '<', kind,
                      element.size);
}

static bool holds_numbers(const struct header *header, struct element element) {
  return !header->is_mixed && header->number.size == element.size &&
         header->number.kind == numpy_kind(element.kind);
}

// The bytes of the fewest last axes that take up at least `size`.
static size_t row_size(const struct header *header, size_t size) {
  size_t row = header->item_size;
  for (size_t axis = header->rank; row < size && axis--;)
    row *= header->shape[axis];
  return row;
}

// A struct comes as records of its size, or as rows of numbers. Only its size is known here.
static const char *check_struct(const struct header *header, size_t size, size_t total) {
  bool is_record = !header->kind || header->kind == 'V';
  if (is_record ? header->item_size == size
                : row_size(header, size) == size || (header->item_size == 1 && total % size == 0))
    return NULL;
  return arena_format(header->arena, "holds %zu bytes in items of %zu, but the C type has %zu%s",
                      total, header->item_size, size,
                      header->kind ? "" : "; a NumPy record needs align=True to be padded as in C");
}

// A long last axis may hold several vectors.
static const char *check_type(const struct header *header, const struct array *array,
                              size_t total) {
  struct element element = array->element;
  if (element.kind == DEVK_KIND_BYTES)
    return check_struct(header, element.size, total);
  size_t size = element.size * (array->lanes ? array->lanes : 1), row = row_size(header, size);
  bool is_opaque = header->kind == 'V' || (header->kind == 'S' && element.size == 1);
  if (is_opaque && (header->item_size == size || header->item_size == element.size))
    return NULL;
  if (!holds_numbers(header, element) || header->item_size > size)
    return arena_format(header->arena,
                        "holds the type %s, but must hold %s; convert it with astype", header->type,
                        numpy_type(header->arena, element));
  if (!header->kind)
    return check_struct(header, size, total);
  if (row <= size || (header->rank && row % size == 0 &&
                      row == header->item_size * header->shape[header->rank - 1]))
    return NULL;
  return arena_format(header->arena, "has a shape that does not end in the C type's %zu numbers",
                      array->lanes);
}

static void reverse_bytes(const struct header *header, char *item) {
  EACH(span, header->big_endian) {
    for (char *low = item + span->offset, *high = low + span->size - 1; low < high; low++, high--) {
      char byte = *low;
      *low = *high;
      *high = byte;
    }
  }
}

// Where the item at this place in C order lies in Fortran order.
static size_t transposed(const struct header *header, size_t index) {
  size_t result = 0;
  for (size_t axis = header->rank; axis--; index /= header->shape[axis])
    result = result * header->shape[axis] + index % header->shape[axis];
  return result;
}

static void take_items(const struct header *header, const char *items, size_t count,
                       struct array *array) {
  size_t size = header->item_size;
  array->bytes = arena_alloc(header->arena, count + 1, size);
  for (size_t i = 0; i < count; i++) {
    memcpy(array->bytes + i * size,
           items + (header->fortran_order ? transposed(header, i) : i) * size, size);
    reverse_bytes(header, array->bytes + i * size);
  }
  array->count = count * size / array->element.size;
  array->rank = header->rank;
  memcpy(array->shape, header->shape, sizeof array->shape);
  char *type = arena_string(header->arena, header->type);
  for (char *at = type; (at = strstr(at, "'>")); at++)
    at[1] = '<';
  array->numpy_type = type;
}

const char *read_npy(struct arena *arena, struct text file, struct array *array) {
  if (!is_npy(file) || file.size < MAGIC_SIZE + 6)
    return "is not a .npy file; write one array with numpy.save";
  int version = (unsigned char)file.data[MAGIC_SIZE];
  if (version < 1 || version > 3)
    return arena_format(arena, "has the unknown format version %d", version);
  size_t length = 0, start = MAGIC_SIZE + 2 + (version == 1 ? 2 : 4);
  memcpy(&length, file.data + MAGIC_SIZE + 2, start - MAGIC_SIZE - 2);
  if (length > file.size - start)
    return "is cut short in its header";
  struct header header = {.arena = arena, .at = arena_copy(arena, file.data + start, length)};
  size_t count = read_dictionary(&header), present = file.size - start - length;
  if (header.has_objects)
    return "holds Python objects, not numbers";
  if (header.malformed || !header.item_size)
    return "has a header that cannot be read";
  if (count > present / header.item_size)
    return arena_format(arena, "is cut short: it holds %zu of its %zu elements",
                        present / header.item_size, count);
  const char *problem =
      array->element.size ? check_type(&header, array, count * header.item_size) : NULL;
  array->element.size += !array->element.size;
  if (!problem)
    take_items(&header, file.data + start + length, count, array);
  return problem;
}

static bool is_ascii(const char *text) {
  while (*text > 0)
    text++;
  return !*text;
}

// Version 3 is for a header that is long, or that holds UTF-8.
struct text write_npy(struct arena *arena, const struct array *array) {
  enum { HEADER_ALIGNMENT = 64 };
  struct text header = {0}, file = {0};
  text_printf(arena, &header, "{'descr': %s, 'fortran_order': False, 'shape': (",
              array->numpy_type ? array->numpy_type : numpy_type(arena, array->element));
  for (size_t axis = 0; axis < array->rank; axis++)
    text_printf(arena, &header, "%zu,", array->shape[axis]);
  text_printf(arena, &header, "), }");
  bool is_plain = header.size < UINT16_MAX - HEADER_ALIGNMENT && is_ascii(header.data);
  size_t length_size = is_plain ? 2 : 4, used = MAGIC_SIZE + 2 + length_size + header.size + 1;
  text_printf(arena, &header, "%*s\n", (int)(-used % HEADER_ALIGNMENT), "");
  text_append(arena, &file, magic, MAGIC_SIZE);
  text_append(arena, &file, is_plain ? "\1" : "\3", 2);
  text_append(arena, &file, &header.size, length_size);
  text_append(arena, &file, header.data, header.size);
  text_append(arena, &file, array->bytes, array->count * array->element.size);
  return file;
}

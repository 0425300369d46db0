// The device's layout of a struct or union: reproduced in a definition, and asserted.
#include "driver/worker/host_types.h"

static long long round_up(long long value, long long unit) {
  return (value + unit - 1) / unit * unit;
}

static const struct c_type *type_of(const struct host_types *host, const struct c_member *field) {
  return &host->table->types.items[field->type];
}

static bool is_record(const struct c_type *type) {
  return type->form == TYPE_STRUCT || type->form == TYPE_UNION;
}

// Where a compiler puts the field by itself, in bits, after fields that end at `end`.
static long long natural_position(const struct c_type *type, const struct c_member *field,
                                  long long end) {
  long long unit = 8 * (long long)type->align;
  bool fits = field->width > 0 && end % unit + field->width <= 8 * (long long)type->size;
  return fits ? end : round_up(end, unit);
}

// The largest alignment that the position has, up to the record's, can only lead to that position.
static const char *placement(struct host_types *host, const struct c_type *record,
                             const struct c_member *field, long long end) {
  const struct c_type *type = type_of(host, field);
  if (natural_position(type, field, end) == field->position && type->align <= record->align)
    return "";
  if (field->width >= 0 && field->position == end)
    return " __attribute__((packed))";
  size_t multiples = (size_t)field->position / 8 | record->align;
  return arena_format(host->job->arena, " __attribute__((packed, aligned(%zu)))",
                      multiples & -multiples);
}

static const char *field_declaration(struct host_types *host, const struct c_member *field,
                                     int depth) {
  struct arena *arena = host->job->arena;
  const struct c_type *type = type_of(host, field);
  if (!*field->name && is_record(type))
    return arena_format(arena, "%s %s", type->form == TYPE_UNION ? "union" : "struct",
                        record_body(host, type, depth + 1));
  const char *declaration = host_declarator(host, field->type, unreserved(arena, field->name));
  return field->width < 0 ? declaration : arena_format(arena, "%s : %d", declaration, field->width);
}

// An empty struct would take a byte in C++, so it is left out.
static bool is_empty(const struct host_types *host, const struct c_type *type) {
  if (type->form == TYPE_ARRAY)
    return is_empty(host, &host->table->types.items[type->element]);
  return !type->size;
}

const char *record_body(struct host_types *host, const struct c_type *record, int depth) {
  struct arena *arena = host->job->arena;
  struct text body = {.data = ""};
  long long end = 0;
  size_t align = 1;
  EACH(field, record->members) {
    const struct c_type *type = type_of(host, field);
    if (is_empty(host, type))
      continue;
    const char *attribute = placement(host, record, field, end);
    text_printf(arena, &body, "%*s%s%s;\n", 2 * depth + 2, "",
                field_declaration(host, field, depth), attribute);
    if (record->form == TYPE_STRUCT)
      end = field->position + (field->width < 0 ? 8 * (long long)type->size : field->width);
    if (!*attribute && *field->name && type->align > align)
      align = type->align;
  }
  const char *aligned = arena_format(arena, " __attribute__((aligned(%zu)))", record->align);
  return arena_format(arena, "{\n%s%*s}%s", body.data, 2 * depth, "",
                      align < record->align ? aligned : "");
}

// A field, or the whole of a type that the host has a name for.
struct path {
  const char *root, *fields;
  size_t offset;
  bool defined_anew;
};

static bool has_host_name(struct host_types *host, size_t index) {
  const struct c_type *type = &host->table->types.items[index];
  // In C++, the tag of a nested struct is not visible outside.
  return host->states[index].tag || (shared_header(host, type) && !type->nested);
}

static void assert_fields(struct host_types *host, const struct c_type *record, struct path path);

// A struct with no name of its own on the host is checked through the field that holds it.
static void assert_within(struct host_types *host, size_t index, struct path path) {
  const struct c_type *type = &host->table->types.items[index];
  if (type->form == TYPE_ARRAY && type->size) {
    path.fields = arena_format(host->job->arena, "%s[0]", path.fields);
    assert_within(host, type->element, path);
  } else if (is_record(type) && !has_host_name(host, index)) {
    assert_fields(host, type, path);
  } else {
    assert_layout(host, index);
  }
}

static void assert_fields(struct host_types *host, const struct c_type *record, struct path path) {
  struct arena *arena = host->job->arena;
  EACH(field, record->members) {
    const struct c_type *type = type_of(host, field);
    if (field->width >= 0 || is_empty(host, type))
      continue;
    struct path own = path;
    own.offset += (size_t)field->position / 8;
    if (*field->name) {
      own.fields = arena_format(arena, "%s%s%s", path.fields, *path.fields ? "." : "",
                                path.defined_anew ? unreserved(arena, field->name) : field->name);
      text_printf(arena, &host->assertions, "DEVK_CHECK_OFFSET(%s, %s, %zu);\n", own.root,
                  own.fields, own.offset);
    }
    if (*field->name && type->size)
      text_printf(arena, &host->assertions, "DEVK_CHECK_FIELD_SIZE(%s, %s, %zu);\n", own.root,
                  own.fields, type->size);
    assert_within(host, field->type, own);
  }
}

void assert_layout(struct host_types *host, size_t index) {
  const struct c_type *type = &host->table->types.items[index];
  struct host_type *state = &host->states[index];
  if (state->asserted)
    return;
  state->asserted = true;
  if (type->form == TYPE_POINTER || type->form == TYPE_ARRAY)
    assert_layout(host, type->element);
  if (!type->size || !has_host_name(host, index))
    return;
  const char *name = host_name(host, index);
  text_printf(host->job->arena, &host->assertions, "DEVK_CHECK_SIZE(%s, %zu);\n", name, type->size);
  if (is_record(type))
    assert_fields(host, type, (struct path){name, "", 0, state->tag != NULL});
}

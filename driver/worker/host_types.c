// What each type is called on the host, and where its definition comes from.
#include "driver/worker/host_types.h"

#include "support/file.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

static const char reserved[] =
    "and and_eq bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit decltype delete dynamic_cast errno explicit "
    "export friend i386 linux mutable namespace new noexcept not not_eq operator or or_eq private "
    "protected public reinterpret_cast requires static_cast template this throw try typeid "
    "typename unix using virtual wchar_t xor xor_eq";

const char *unreserved(struct arena *arena, const char *name) {
  return has_word(reserved, name) ? arena_format(arena, "%s_", name) : name;
}

const char *identifier_for(struct arena *arena, const char *text) {
  struct text name = {.data = ""};
  for (const unsigned char *at = (const unsigned char *)text; *at; at++)
    text_printf(arena, &name, isalnum(*at) || *at == '_' ? "%c" : "_%02x", *at);
  return name.data;
}

static const struct c_type *type_at(const struct host_types *host, size_t index) {
  return &host->table->types.items[index];
}

static const char *without_dots(const char *path) {
  while (starts_with(path, "./"))
    path += 2;
  return path;
}

static void shorten(const char **shortest, const char *path, const char *folder) {
  size_t length = strlen(folder = without_dots(folder));
  while (length && folder[length - 1] == '/')
    length--;
  if (length && strncmp(path, folder, length) == 0 && path[length] == '/' &&
      path + length >= *shortest)
    *shortest = path + length + strspn(path + length, "/");
}

// The path within the nearest search folder, which is the same wherever the project lies.
static const char *include_name(const struct job *job, const char *path) {
  const char *name = path = without_dots(path);
  const string_list *flags = &job->settings.source_flags;
  for (size_t i = 0; i + 1 < flags->count; i++)
    if (has_word("-I -isystem -iquote -idirafter", flags->items[i]))
      shorten(&name, path, flags->items[++i]);
  EACH(input, job->inputs) {
    shorten(&name, path, folder_of(job->arena, input->name));
  }
  shorten(&name, path, arena_format(job->arena, "%s/include", job->data_folder));
  return name;
}

const char *shared_header(const struct host_types *host, const struct c_type *type) {
  if (!*type->name || !ends_with(type->file, ".h"))
    return NULL;
  const char *name = include_name(host->job, type->file);
  bool device_only = starts_with(name, "devk/") || starts_with(name, "cuda_");
  bool spellable = !strpbrk(name, "\"\n\r") && !strstr(name, "??");
  return spellable && !(device_only && starts_with(type->file, host->job->data_folder)) ? name
                                                                                        : NULL;
}

static void include(struct host_types *host, const char *file) {
  struct arena *arena = host->job->arena;
  if (!map_get_name(&host->included, file))
    text_printf(arena, &host->includes, "#include \"%s\"\n", file);
  map_put_name(arena, &host->included, file, file);
}

// The guard lets two headers hold the same type, and lets the host bring its own.
static void add_definition(struct host_types *host, const char *tag, const char *definition) {
  text_printf(host->job->arena, &host->definitions,
              "#ifndef DEVK_HAVE_%s\n#define DEVK_HAVE_%s\n%s#endif\n", tag, tag, definition);
}

// For what has no portable spelling. A struct also keeps a number from being converted by mistake.
static const char *stand_in(struct host_types *host, const struct c_type *type, const char *name,
                            const char *field) {
  struct arena *arena = host->job->arena;
  name = arena_format(arena, "devk_%s", name);
  if (!map_get_name(&host->owners, name))
    add_definition(host, name,
                   arena_format(arena, "typedef struct __attribute__((aligned(%zu))) { %s; } %s;\n",
                                type->align, field, name));
  map_put_name(arena, &host->owners, name, type);
  return name;
}

static const char *as_bytes(struct host_types *host, const struct c_type *type) {
  struct arena *arena = host->job->arena;
  return stand_in(host, type, arena_format(arena, "bytes%zu_align%zu", type->size, type->align),
                  arena_format(arena, "unsigned char bytes[%zu]", type->size));
}

static const char *integer_name(struct host_types *host, const struct c_type *type) {
  static const char *const plain[] = {"char", "short", "int", "long", "long long"};
  static const char *const by_size[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
  bool is_signed = type->kind == DEVK_KIND_SIGNED;
  const char *base = type->name + (starts_with(type->name, "unsigned ") ? strlen("unsigned ") : 0);
  for (size_t i = 0; i < COUNT(plain); i++)
    if (equals(base, plain[i]))
      return type->name;
  if (type->size == 16 && type->align == 16)
    return is_signed ? "__int128_t" : "__uint128_t";
  if (type->size >= COUNT(by_size) || !by_size[type->size])
    return as_bytes(host, type);
  return arena_format(host->job->arena, "%s %s", is_signed ? "signed" : "unsigned",
                      by_size[type->size]);
}

static const char *scalar_name(struct host_types *host, const struct c_type *type) {
  bool is_float = type->kind == DEVK_KIND_FLOAT;
  if (!type->size)
    return "void";
  if (type->kind == DEVK_KIND_SIGNED || type->kind == DEVK_KIND_UNSIGNED)
    return integer_name(host, type);
  if (type->kind == DEVK_KIND_BOOL || type->kind == DEVK_KIND_POINTER)
    return type->kind == DEVK_KIND_BOOL ? "bool" : "void *";
  if (type->kind == DEVK_KIND_BFLOAT || (is_float && type->size == 2))
    return stand_in(host, type, is_float ? "half" : "bfloat16", "unsigned short bits");
  if (is_float && type->size <= sizeof(double))
    return type->size == sizeof(float) ? "float" : "double";
  return as_bytes(host, type);
}

static const char *compound_name(struct host_types *host, const struct c_type *type) {
  struct arena *arena = host->job->arena;
  const struct c_type *element = type_at(host, type->element);
  const char *name = host_name(host, type->element);
  if (type->form == TYPE_COMPLEX && has_word("float double", name))
    return arena_format(arena, "%s _Complex", name);
  if (type->form == TYPE_COMPLEX || element->kind == DEVK_KIND_BOOL)
    return as_bytes(host, type);
  char *word = arena_string(arena, name + (starts_with(name, "devk_") ? strlen("devk_") : 0));
  for (char *space = word; (space = strchr(space, ' '));)
    *space = '_';
  return stand_in(host, type, arena_format(arena, "%s_x%zu", word, type->count),
                  arena_format(arena, "%s lane[%zu]", name, type->count));
}

static const char *keyword_of(const struct c_type *type) {
  return type->form == TYPE_ENUM ? "enum" : type->form == TYPE_UNION ? "union" : "struct";
}

static const char *enum_body(struct host_types *host, const struct c_type *type) {
  struct arena *arena = host->job->arena;
  struct text body = {0};
  text_printf(arena, &body, "{\n");
  EACH(constant, type->members) {
    text_printf(arena, &body, "  %s = %lld,\n", unreserved(arena, constant->name),
                constant->position);
  }
  return arena_format(arena, "%s}", body.data);
}

static void define(struct host_types *host, size_t index) {
  struct arena *arena = host->job->arena;
  const struct c_type *type = type_at(host, index);
  struct host_type *state = &host->states[index];
  if (!state->tag || state->defined || !type->size)
    return;
  state->defined = true;
  bool is_enum = type->form == TYPE_ENUM;
  const char *text = arena_format(arena, "%s %s %s;\n", keyword_of(type), state->tag,
                                  is_enum ? enum_body(host, type) : record_body(host, type, 0));
  const char *alias = is_enum && !strchr(state->name, ' ') ? state->name : type->alias;
  if (*alias && (is_enum || !equals(alias, state->name)) && ends_with(type->name, state->tag))
    text = arena_format(arena, "%stypedef %s %s %s;\n", text, keyword_of(type), state->tag,
                        unreserved(arena, alias));
  add_definition(host, state->tag, text);
}

// Two inputs may each define a type of one name, alike or not.
static bool looks_like(const struct c_type *left, const struct c_type *right) {
  bool same = left->form == right->form && left->size == right->size &&
              left->members.count == right->members.count;
  for (size_t i = 0; same && i < left->members.count; i++) {
    const struct c_member *first = &left->members.items[i], *second = &right->members.items[i];
    same = equals(first->name, second->name) && first->position == second->position &&
           first->width == second->width;
  }
  return same;
}

static const char *choose_tag(struct host_types *host, size_t index) {
  struct arena *arena = host->job->arena;
  const struct c_type *type = type_at(host, index);
  const char *space = strchr(type->name, ' ');
  const char *tag = unreserved(arena, space ? space + 1 : type->name);
  const struct c_type *owner = map_get_name(&host->owners, tag);
  if (!*tag || (owner && !looks_like(owner, type)))
    tag = arena_format(arena, "%s_type%zu", host->prefix, ++host->invented);
  map_put_name(arena, &host->owners, tag, type);
  return tag;
}

// A type that had only a typedef name gets a tag too, so that it can be declared ahead.
static const char *declare_anew(struct host_types *host, size_t index) {
  struct arena *arena = host->job->arena;
  const struct c_type *type = type_at(host, index);
  const char *tag = host->states[index].tag = choose_tag(host, index);
  const char *tagged = arena_format(arena, "%s %s", keyword_of(type), tag);
  bool has_tag = strchr(type->name, ' ') || !*type->name;
  PUSH(arena, &host->undefined, index);
  if (type->form != TYPE_ENUM && has_tag)
    text_printf(arena, &host->declarations, "%s;\n", tagged);
  else if (type->form != TYPE_ENUM)
    text_printf(arena, &host->declarations, "#ifndef DEVK_HAVE_%s\ntypedef %s %s;\n#endif\n", tag,
                tagged, tag);
  return has_tag ? tagged : tag;
}

// C11 knows only enums that fit an int.
static bool is_plain_enum(const struct c_type *type) {
  EACH(constant, type->members) {
    if (constant->position > INT_MAX || constant->position < INT_MIN)
      return false;
  }
  return *type->name && type->members.count && type->size == sizeof(int);
}

static const char *choose_name(struct host_types *host, size_t index) {
  const struct c_type *type = type_at(host, index);
  const char *header = shared_header(host, type);
  if (type->form == TYPE_SCALAR)
    return scalar_name(host, type);
  if (type->form == TYPE_VECTOR || type->form == TYPE_COMPLEX)
    return compound_name(host, type);
  if (header) {
    include(host, header);
    return type->name;
  }
  return type->form == TYPE_ENUM && !is_plain_enum(type) ? host_name(host, type->element)
                                                         : declare_anew(host, index);
}

const char *host_name(struct host_types *host, size_t index) {
  if (!host->states[index].name)
    host->states[index].name = choose_name(host, index);
  if (type_at(host, index)->form == TYPE_ENUM)
    define(host, index);
  return host->states[index].name;
}

// Functions, arrays of variable length and structs with no name are pointed to as void.
static const char *pointer_declarator(struct host_types *host, const struct c_type *pointer,
                                      const char *inner) {
  struct arena *arena = host->job->arena;
  const struct c_type *element = type_at(host, pointer->element);
  const char *qualifier = pointer->to_const ? "const " : "";
  if (element->form == TYPE_POINTER)
    return pointer_declarator(host, element, arena_format(arena, "%s*%s", qualifier, inner));
  if (element->form == TYPE_ARRAY && element->size)
    return arena_format(
        arena, "%s%s", qualifier,
        host_declarator(host, pointer->element, arena_format(arena, "(*%s)", inner)));
  bool nameless =
      element->form == TYPE_ARRAY ||
      (!*element->name && (element->form == TYPE_STRUCT || element->form == TYPE_UNION));
  return arena_format(arena, "%s%s *%s", qualifier,
                      nameless ? "void" : host_name(host, pointer->element), inner);
}

const char *host_declarator(struct host_types *host, size_t index, const char *inner) {
  struct arena *arena = host->job->arena;
  const struct c_type *type = type_at(host, index);
  if (type->form == TYPE_POINTER)
    return pointer_declarator(host, type, inner);
  if (type->form == TYPE_ARRAY)
    return host_declarator(host, type->element, arena_format(arena, "%s[%zu]", inner, type->count));
  const char *name = host_name(host, index);
  define(host, index);
  return arena_format(arena, "%s%s%s", name, *inner ? " " : "", inner);
}

const char *declare_for_host(struct host_types *host, size_t type, const char *name) {
  const char *declaration = host_declarator(host, type, name);
  while (host->undefined.count)
    define(host, host->undefined.items[--host->undefined.count]);
  return declaration;
}

struct host_types start_host_types(struct job *job, const char *prefix,
                                   const struct type_table *table) {
  return (struct host_types){.job = job,
                             .prefix = prefix,
                             .table = table,
                             .states = NEW(job->arena, struct host_type, table->types.count)};
}

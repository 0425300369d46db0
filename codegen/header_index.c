// The headers that are indexed keep to a simple form:
// - A macro is known by its name. Every other directive is always needed.
// - A declaration declares one name: the first argument if it is a use of a __DEVK_ macro, and else
//   its last word outside brackets. An enum is always needed.
// - An #include with quotes brings a further part of the header; one with <> is left to Clang.
#include "codegen/header_index.h"

#include "support/file.h"

#include <ctype.h>
#include <string.h>

static _Thread_local struct {
  struct arena arena;
  struct header_index index;
  const char *folder;
} warm;

static const char *copy_word(const char *at) {
  return arena_copy(&warm.arena, at, word_length(at));
}

static const char *end_of_line(const char *at) {
  while (*(at = strchrnul(at, '\n')) && at[-1] == '\\')
    at++;
  return at;
}

static const char *read_declaration(const char *start, const char **name) {
  const char *at = start, *last = start;
  for (int depth = 0; *at && (depth || *at != ';'); at += is_word_part(*at) ? word_length(at) : 1) {
    depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
    last = !depth && is_word_part(*at) ? at : last;
  }
  if (!starts_with(start, "enum "))
    *name = copy_word(starts_with(start, "__DEVK_") ? start + word_length(start) + 1 : last);
  return end_of_line(at);
}

// Returns where the item ends.
static const char *add_item(struct indexed_header *header, const char *start, const char *file,
                            unsigned line) {
  static const char define[] = "#define ";
  struct header_item *item = NEW(&warm.arena, struct header_item, 1);
  *item = (struct header_item){.file = file, .line = line};
  const char *end = *start == '#' ? end_of_line(start) : read_declaration(start, &item->name);
  if (starts_with(start, define))
    item->name = copy_word(start + strlen(define));
  item->text = arena_copy(&warm.arena, start, (size_t)(end - start));
  PUSH(&warm.arena, &header->items, item);
  if (item->name) {
    item->namesake = map_get_name(&warm.index.by_name, item->name);
    map_put_name(&warm.arena, &warm.index.by_name, item->name, item);
  }
  return end;
}

static bool add_file(struct indexed_header *header, const char *file) {
  static const char part[] = "#include \"";
  struct text text = {0};
  bool whole = read_file(&warm.arena, arena_format(&warm.arena, "%s/%s", warm.folder, file), &text);
  unsigned line = 1;
  for (const char *at = text.data, *end; whole && at && *at; at = end) {
    if (isspace((unsigned char)*at)) {
      end = at + 1;
    } else if (starts_with(at, "/*") && strstr(at, "*/")) {
      end = strstr(at, "*/") + 2;
    } else if (starts_with(at, part)) {
      at += strlen(part);
      whole = add_file(header, arena_copy(&warm.arena, at, strcspn(at, "\"")));
      end = end_of_line(at);
    } else {
      end = add_item(header, at, file, line);
    }
    for (; (at = memchr(at, '\n', (size_t)(end - at))); at++)
      line++;
  }
  return whole;
}

const struct header_index *header_index(const char *folder) {
  static const char *const names[COUNT(warm.index.headers)] = {"math.h", "devk/cuda.h"};
  if (warm.folder)
    return &warm.index;
  warm.folder = arena_string(&warm.arena, folder);
  for (size_t i = 0; i < COUNT(names); i++) {
    struct indexed_header *header = &warm.index.headers[i];
    if (add_file(header, names[i])) // or else Clang reads it, and reports what is missing
      header->path = arena_format(&warm.arena, "%s/%s", folder, names[i]);
  }
  return &warm.index;
}

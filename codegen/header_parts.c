// Parsing all of <math.h> and <devk/cuda.h> would cost a small compile more than its own code does.
// So Clang gets copies that hold only the items which the source mentions, and those that they use.
#include "codegen/header_index.h"
#include "codegen/mentions.h"

#include <string.h>

static void choose(struct arena *arena, const struct header_index *index, struct map *chosen,
                   const struct header_item *item) {
  if (map_get(chosen, item))
    return;
  map_put(arena, chosen, item, item);
  for (const char *at = item->text; *at;) {
    size_t length = word_length(at);
    const struct header_item *used =
        length ? map_get_name(&index->by_name, arena_copy(arena, at, length)) : NULL;
    for (; used; used = used->namesake)
      choose(arena, index, chosen, used);
    at += length ? length : 1;
  }
}

// Both headers at once, since one uses the other. Chooses nothing if anything could be needed.
static void choose_items(struct build *build, const struct header_index *index, devk_source source,
                         struct map *chosen) {
  const struct mentions *mentions = find_mentions(build, source);
  for (size_t i = 0; i < COUNT(index->headers) && !mentions->anything; i++)
    EACH(item, index->headers[i].items) {
      if (!(*item)->name || is_mentioned(mentions, (*item)->name))
        choose(build->arena, index, chosen, *item);
    }
}

static struct text print_items(struct build *build, const struct indexed_header *header,
                               const struct map *chosen) {
  struct text text = {0};
  const char *noted = NULL;
  EACH(each, header->items) {
    const struct header_item *item = *each;
    if (!map_get(chosen, item))
      continue;
    if (item->name && item->file != noted) {
      noted = item->file;
      note_lookup(build->arena, &build->job->lookups, LOOKUP_CONTENT,
                  arena_format(build->arena, "%s/%s", device_headers(build), noted));
    }
    if (item->name)
      text_printf(build->arena, &text, "#line %u \"%s\"\n", item->line, item->file);
    text_printf(build->arena, &text, "%s\n", item->text);
  }
  return text;
}

struct text trim_header(struct build *build, devk_source source, const char *path,
                        struct map *chosen) {
  if (!ends_with(path, "/math.h") && !ends_with(path, "/devk/cuda.h"))
    return (struct text){0};
  const struct header_index *index = header_index(device_headers(build));
  for (size_t i = 0; i < COUNT(index->headers); i++) {
    if (!equals(path, index->headers[i].path))
      continue;
    if (!chosen->entries)
      choose_items(build, index, source, chosen);
    return print_items(build, &index->headers[i], chosen);
  }
  return (struct text){0};
}

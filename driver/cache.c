// A hit takes two steps. The request's key leads to the lookups that its last compile made. Those
// are made again, and today's answers complete the key of the result. So a result is found only if
// every answer is the one that it was built from, and undoing an edit finds the earlier result.
#include "driver/cache.h"

#include "driver/store.h"

#include <string.h>

static bool is_one_of(const char *word, const char *prefixes[], size_t count) {
  for (size_t i = 0; i < count; i++)
    if (starts_with(word, prefixes[i]))
      return true;
  return false;
}

// An option is part of the key unless it is known not to change the result.
static string_list telling_options(struct arena *arena, string_list options) {
  const char *idle[] = {"-o", "-j", "-MD", "-MF", "-MT"};
  string_list telling = {0};
  for (size_t i = 0, end; i < options.count; i = end) {
    end = i + devk_option_span(options.items[i]);
    if (is_one_of(options.items[i], idle, COUNT(idle)))
      continue;
    for (; i < end; i++)
      PUSH(arena, &telling, options.items[i]);
  }
  return telling;
}

// The suffix implies the format, and a header is named after its file.
static const char *telling_output(const struct settings *settings) {
  const char *name = basename(settings->output ? settings->output : "");
  if (equals(settings->emit, "header") || ends_with(name, ".h"))
    return name;
  return strrchr(name, '.') ? strrchr(name, '.') : "";
}

struct cache_key cache_key_of(struct arena *arena, struct digest library, struct request request,
                              const struct settings *settings) {
  if (settings->no_cache || settings->time_passes)
    return (struct cache_key){0};
  // Relative paths are looked up anew, so only debug information can tell the folder.
  if (!settings->debug && !settings->line_tables)
    request.folder = "";
  request.options = telling_options(arena, request.options);
  PUSH(arena, &request.options, telling_output(settings));
  struct text encoded = encode_request(arena, request);
  return (struct cache_key){store_folder(arena), digest_add(library, encoded.data, encoded.size)};
}

static struct digest result_key(struct arena *arena, struct digest key, lookup_list lookups) {
  struct map first_names = {0};
  EACH(lookup, lookups) {
    const void *identity = (const void *)lookup->identity;
    if (!map_get(&first_names, identity))
      map_put(arena, &first_names, identity, lookup->name);
    key = digest_add_string(key, lookup->name);
    key = digest_add_string(key, map_get(&first_names, identity));
    key = digest_add(key, &lookup->answer, sizeof lookup->answer);
  }
  return key;
}

bool cache_find(struct arena *arena, struct cache_key key, struct outcome *outcome) {
  struct text stored;
  lookup_list lookups = {0};
  if (!key.folder || !store_get(arena, key.folder, SHELF_LOOKUPS, key.request, &stored) ||
      !decode_lookups(arena, stored, &lookups))
    return false;
  EACH(lookup, lookups) {
    *lookup = look_up(arena, lookup->kind, lookup->name);
  }
  struct digest name = result_key(arena, key.request, lookups);
  return store_get(arena, key.folder, SHELF_RESULTS, name, &stored) &&
         decode_outcome(arena, stored, outcome);
}

// The worker noted each answer before it used the file. If the answer still holds, then what it
// used is what it noted.
static bool still_holds(struct arena *arena, const struct lookup *noted) {
  struct lookup now = look_up(arena, noted->kind, noted->name);
  return !noted->fleeting && digest_equals(now.answer, noted->answer) &&
         digest_equals(now.stamp, noted->stamp) && now.identity == noted->identity;
}

void cache_keep(struct arena *arena, struct cache_key key, struct outcome outcome) {
  lookup_list lookups = outcome.lookups;
  if (!key.folder || outcome.diagnostics.status != DEVK_OK || !outcome.repeatable)
    return;
  EACH(lookup, lookups) {
    if (!still_holds(arena, lookup))
      return;
  }
  outcome.lookups.count = 0;
  store_put(arena, key.folder, SHELF_RESULTS, result_key(arena, key.request, lookups),
            encode_outcome(arena, outcome));
  store_put(arena, key.folder, SHELF_LOOKUPS, key.request, encode_lookups(arena, lookups));
}

// Each line is a word of a command line.
#include "driver/options.h"
#include "driver/cache.h"
#include "tests/fuzz/fuzz.h"

void fuzz(struct arena *arena, struct text input) {
  string_list words = lines_of(arena, input);
  struct settings settings;
  struct diagnostics out = {.arena = arena};
  if (!parse_options(words.items, words.count, &settings, &out)) {
    REQUIRE(out.status == DEVK_USAGE && out.list.count);
    return;
  }
  REQUIRE(out.status == DEVK_OK && settings.optimization <= 3);
  REQUIRE(settings.time_limit && settings.memory_limit);
  // The command and the cache step over options by their spans, which must agree with the parser.
  size_t next = 0;
  while (next < words.count) {
    REQUIRE(devk_option_span(words.items[next]));
    next += devk_option_span(words.items[next]);
  }
  REQUIRE(next == words.count);
  cache_key_of(arena, (struct digest){0}, (struct request){.options = words}, &settings);
}

// devk cache stats|clear
#include "driver/cli/cli.h"

#include <stdio.h>

static double megabytes(size_t bytes) { return (double)bytes / (1 << 20); }

static int print_stats(void) {
  devk_cache_stats stats = {0};
  if (!devk_cache_measure(&stats))
    return fail(DEVK_REFUSED, "cannot read '%s': %m", stats.folder);
  printf("folder   %s\n", *stats.folder ? stats.folder : "none; set DEVK_CACHE_DIR or HOME");
  printf("results  %zu\n", stats.results);
  printf("size     %.1f MB of %.0f MB\n", megabytes(stats.size), megabytes(stats.limit));
  return DEVK_OK;
}

static int clear(void) {
  devk_cache_stats removed = {0};
  if (!devk_cache_clear(&removed))
    return fail(DEVK_REFUSED, "cannot clear '%s': %m", removed.folder);
  printf("Removed %zu result%s, %.1f MB.\n", removed.results, removed.results == 1 ? "" : "s",
         megabytes(removed.size));
  return DEVK_OK;
}

int cache_command(struct arena *arena, char **words) {
  (void)arena;
  if (!*words || words[1] || !has_word("stats clear", *words))
    return fail(DEVK_USAGE, "'cache' takes one word: stats or clear");
  return equals(*words, "stats") ? print_stats() : clear();
}

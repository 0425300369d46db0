// A file holds a value and then a checksum of the key and the value. Its modification time is its
// last use. The length of devk.tally counts the blocks in use: appending is atomic, so
// only the writer that passes the limit has to read the folder.
#include "driver/store.h"

#include "support/file.h"

#include <devk/devk.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 4096, DEFAULT_MEGABYTES = 1024, KEY_DIGITS = 32 };

static const char *const suffixes[] = {[SHELF_LOOKUPS] = ".lookups", [SHELF_RESULTS] = ".result"};

const char *store_folder(struct arena *arena) {
  const char *own = environment("DEVK_CACHE_DIR"), *common = environment("XDG_CACHE_HOME");
  const char *home = environment("HOME");
  if (own)
    return own;
  if (common && *common == '/')
    return arena_format(arena, "%s/devk", common);
  return home ? arena_format(arena, "%s/.cache/devk", home) : NULL;
}

static size_t limit_in_blocks(void) {
  const char *given = environment("DEVK_CACHE_MB");
  char *end = "";
  long megabytes = given ? strtol(given, &end, 10) : 0;
  bool valid = !*end && megabytes > 0 && megabytes < 1 << 30;
  return (size_t)(valid ? megabytes : DEFAULT_MEGABYTES) * (1 << 20) / BLOCK;
}

static size_t blocks_in(size_t bytes) { return (bytes + BLOCK - 1) / BLOCK; }

static const char *path_of(struct arena *arena, const char *folder, enum shelf shelf,
                           struct digest key) {
  return arena_format(arena, "%s/%s%s", folder, digest_hex(arena, key), suffixes[shelf]);
}

// What another user could have written is never believed.
static int open_own(const char *path, int flags) {
  int file = open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
  struct stat status;
  if (file < 0 || (fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
                   status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH))))
    return file;
  close(file);
  return -1;
}

static bool strip_checksum(struct digest key, struct text *content) {
  struct digest stored;
  if (content->size < sizeof stored)
    return false;
  content->size -= sizeof stored;
  memcpy(&stored, content->data + content->size, sizeof stored);
  return digest_equals(stored, digest_add(key, content->data, content->size));
}

bool store_get(struct arena *arena, const char *folder, enum shelf shelf, struct digest key,
               struct text *out) {
  int file = open_own(path_of(arena, folder, shelf, key), O_RDONLY);
  if (file < 0)
    return false;
  *out = (struct text){0};
  bool found = read_descriptor(arena, file, out) && strip_checksum(key, out);
  if (found)
    futimens(file, NULL);
  close(file);
  return found;
}

struct stored {
  const char *path;
  size_t blocks;
  double used;
};

struct inventory {
  LIST(struct stored) files;
  size_t blocks, results;
};

// The folder may hold other things. A temporary file is what a killed writer left behind.
static bool is_ours(const char *name) {
  if (starts_with(name, TEMPORARY_PREFIX))
    return true;
  return strspn(name, "0123456789abcdef") == KEY_DIGITS &&
         (equals(name + KEY_DIGITS, suffixes[SHELF_LOOKUPS]) ||
          equals(name + KEY_DIGITS, suffixes[SHELF_RESULTS]));
}

static void take_stock_of(struct arena *arena, struct inventory *inventory, const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0 || S_ISDIR(status.st_mode))
    return;
  struct stored file = {path, blocks_in((size_t)status.st_size),
                        (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9};
  PUSH(arena, &inventory->files, file);
  inventory->blocks += file.blocks;
  inventory->results += ends_with(path, suffixes[SHELF_RESULTS]);
}

static bool take_stock(struct arena *arena, const char *folder, struct inventory *inventory) {
  DIR *listing = opendir(folder);
  if (!listing)
    return errno == ENOENT;
  for (struct dirent *entry; (entry = readdir(listing));)
    if (is_ours(entry->d_name))
      take_stock_of(arena, inventory, arena_format(arena, "%s/%s", folder, entry->d_name));
  closedir(listing);
  return true;
}

static int by_use(const void *left, const void *right) {
  double first = ((const struct stored *)left)->used, second = ((const struct stored *)right)->used;
  return (first > second) - (first < second);
}

// Removes the least recently used files until `blocks` are left. False if one of them had to stay.
static bool shrink(struct inventory *inventory, size_t blocks) {
  bool removed_all = true;
  if (inventory->files.count)
    qsort(inventory->files.items, inventory->files.count, sizeof(struct stored), by_use);
  EACH(file, inventory->files) {
    if (blocks && inventory->blocks <= blocks)
      break;
    if (unlink(file->path) == 0 || errno == ENOENT)
      inventory->blocks -= file->blocks;
    else
      removed_all = false;
  }
  return removed_all;
}

static const char *tally_path(struct arena *arena, const char *folder) {
  return arena_format(arena, "%s/devk.tally", folder);
}

// Writing past RLIMIT_FSIZE would raise a signal in the host application.
static bool may_write(size_t size) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

// A tenth is freed at a time, so that a full cache is not read through on every write.
static void account_for(struct arena *arena, const char *folder, size_t blocks) {
  const char *marks = arena_alloc(arena, blocks, 1);
  int tally = open_own(tally_path(arena, folder), O_WRONLY | O_CREAT | O_APPEND);
  bool counted = tally >= 0 && write_descriptor(tally, marks, blocks);
  size_t total = counted ? (size_t)lseek(tally, 0, SEEK_END) : 0, limit = limit_in_blocks();
  struct inventory inventory = {0};
  bool is_new = total <= blocks;
  if ((is_new || total > limit) && take_stock(arena, folder, &inventory)) {
    shrink(&inventory, limit - limit / 10);
    if (counted && ftruncate(tally, (off_t)inventory.blocks) != 0)
      unlink(tally_path(arena, folder));
  }
  if (tally >= 0)
    close(tally);
}

static void make_folder(struct arena *arena, const char *folder) {
  if (mkdir(folder, 0700) == 0 || errno != ENOENT || equals(folder, folder_of(arena, folder)))
    return;
  make_folder(arena, folder_of(arena, folder));
  mkdir(folder, 0700);
}

void store_put(struct arena *arena, const char *folder, enum shelf shelf, struct digest key,
               struct text value) {
  struct digest checksum = digest_add(key, value.data, value.size);
  text_append(arena, &value, &checksum, sizeof checksum);
  size_t blocks = blocks_in(value.size), limit = limit_in_blocks();
  if (blocks > limit / 2 || !may_write(value.size + 2 * limit))
    return;
  make_folder(arena, folder);
  if (replace_file(arena, path_of(arena, folder, shelf, key), 0600, value.data, value.size))
    account_for(arena, folder, blocks);
}

static bool survey(struct arena *arena, bool clear, devk_cache_stats *stats) {
  const char *folder = store_folder(arena);
  struct inventory inventory = {0};
  *stats = (devk_cache_stats){.limit = limit_in_blocks() * BLOCK};
  if (!folder)
    return true;
  snprintf(stats->folder, sizeof stats->folder, "%s", folder);
  if (!take_stock(arena, folder, &inventory))
    return false;
  stats->results = inventory.results;
  stats->size = inventory.blocks * BLOCK;
  if (clear)
    unlink(tally_path(arena, folder));
  return !clear || shrink(&inventory, 0);
}

static bool survey_safely(bool clear, devk_cache_stats *stats) {
  struct arena *volatile arena = calloc(1, sizeof *arena);
  jmp_buf out_of_memory;
  volatile bool done = false;
  if (!arena)
    return false;
  arena->out_of_memory = &out_of_memory;
  if (!setjmp(out_of_memory))
    done = survey(arena, clear, stats);
  arena_free(arena);
  free(arena);
  return done;
}

bool devk_cache_measure(devk_cache_stats *stats) { return survey_safely(false, stats); }

bool devk_cache_clear(devk_cache_stats *removed) { return survey_safely(true, removed); }

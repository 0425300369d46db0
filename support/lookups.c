#include "support/lookups.h"

#include "support/file.h"
#include "support/toolkit.h"

#include <errno.h>
#include <sys/stat.h>

static struct digest digest_of_number(long number) {
  return digest_add((struct digest){0}, &number, sizeof number);
}

static struct digest stamp_of(const struct stat *status) {
  uint64_t parts[] = {status->st_ino,          status->st_size,        status->st_mtim.tv_sec,
                      status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
  return digest_of(parts, sizeof parts);
}

static struct digest content_of(const struct arena *arena, const char *path) {
  struct arena scratch = {.out_of_memory = arena->out_of_memory};
  struct text content = {0};
  struct digest digest = read_file(&scratch, path, &content) ? digest_of(content.data, content.size)
                                                             : digest_of_number(errno);
  arena_free(&scratch);
  return digest;
}

static const char *path_for(struct arena *arena, enum lookup_kind kind, const char *name) {
  if (kind == LOOKUP_TOOL)
    return find_tool(arena, name);
  return kind == LOOKUP_TOOLKIT ? toolkit_path(arena, name) : name;
}

struct lookup look_up(struct arena *arena, enum lookup_kind kind, const char *name) {
  struct lookup lookup = {.kind = kind, .name = name};
  const char *path = path_for(arena, kind, name);
  struct stat status;
  if (!path || stat(path, &status) != 0) {
    lookup.answer = digest_of_number(path ? errno : ENOENT);
    return lookup;
  }
  lookup.identity = (uintptr_t)(status.st_ino ^ status.st_dev << 40);
  if (S_ISREG(status.st_mode)) {
    lookup.stamp = stamp_of(&status);
    lookup.answer = kind == LOOKUP_CONTENT ? content_of(arena, path) : lookup.stamp;
  } else {
    lookup.fleeting = !S_ISDIR(status.st_mode);
    lookup.answer = digest_of_number(-(long)(status.st_mode & S_IFMT));
  }
  return lookup;
}

struct digest program_stamp(const char *path) {
  return look_up(&(struct arena){0}, LOOKUP_PROGRAM, path).answer;
}

static void keep(struct arena *arena, struct lookups *lookups, struct lookup lookup) {
  lookup.name = arena_string(arena, lookup.name);
  map_put_name(arena, &lookups->seen[lookup.kind], lookup.name, lookup.name);
  PUSH(arena, &lookups->list, lookup);
}

void note_lookup(struct arena *arena, struct lookups *lookups, enum lookup_kind kind,
                 const char *name) {
  if (lookups->wanted && !map_get_name(&lookups->seen[kind], name))
    keep(arena, lookups, look_up(arena, kind, name));
}

void merge_lookups(struct arena *arena, struct lookups *into, const struct lookups *from) {
  into->unrepeatable |= from->unrepeatable;
  EACH(lookup, from->list) {
    if (!map_get_name(&into->seen[lookup->kind], lookup->name))
      keep(arena, into, *lookup);
  }
}

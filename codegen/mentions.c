// The test is on the bare text, and errs on one side only: a word in a comment counts, and so does
// every file that an #include could mean, whatever #if surrounds it.
#include "codegen/mentions.h"

#include "support/file.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

// Beyond this much, reading would cost more than it can save.
enum { MOST_BYTES = 128 << 10, BYTES_PER_OPEN = 2 << 10, LONGEST_WORD = 63 };

static void scan(struct mentions *found, devk_source file);

static bool has(const struct mentions *found, const char *start, size_t length) {
  char word[LONGEST_WORD + 1];
  if (length > LONGEST_WORD || !(found->lengths[(unsigned char)*start] >> length & 1))
    return false;
  *(char *)mempcpy(word, start, length) = '\0';
  return map_get_name(&found->words, word);
}

static void add_word(struct mentions *found, const char *start, size_t length) {
  if (length > LONGEST_WORD || has(found, start, length))
    return;
  const char *word = arena_copy(found->build->arena, start, length);
  map_put_name(found->build->arena, &found->words, word, word);
  found->lengths[(unsigned char)*start] |= UINT64_C(1) << length;
}

static bool can_afford(struct mentions *found, size_t size) {
  found->bytes_read += size;
  found->anything |= found->bytes_read > MOST_BYTES;
  return !found->anything;
}

static const char *path_in(struct mentions *found, const char *folder, const char *name) {
  return *name == '/' ? name : arena_format(found->build->arena, "%s/%s", folder, name);
}

static void scan_file(struct mentions *found, const char *path) {
  struct arena *arena = found->build->arena;
  struct stat status;
  struct text text = {0};
  if (map_get_name(&found->files, path) || stat(path, &status) || S_ISDIR(status.st_mode))
    return;
  map_put_name(arena, &found->files, path, path);
  // What a pipe holds can be read only once, by Clang.
  found->anything |= !S_ISREG(status.st_mode) || status.st_size > MOST_BYTES;
  if (can_afford(found, BYTES_PER_OPEN) && read_file(arena, path, &text) && text.size)
    scan(found, (devk_source){path, text.data, text.size});
}

static bool is_supplied(struct mentions *found, const char *name) {
  struct stat status;
  return !stat(path_in(found, device_headers(found->build), name), &status) ||
         !stat(path_in(found, DEVK_CLANG_RESOURCES "/include", name), &status);
}

static void follow(struct mentions *found, const char *name, const char *includer) {
  string_list flags = found->build->settings->source_flags;
  if (includer || *name == '/' || strstr(name, ".."))
    scan_file(found,
              path_in(found, includer ? folder_of(found->build->arena, includer) : ".", name));
  // Of devk's own headers, only these use names from the indexed ones.
  if (starts_with(name, "cuda_") || strstr(name, ".."))
    scan_file(found, path_in(found, device_headers(found->build), name));
  for (size_t i = 0; i + 1 < flags.count; i++)
    if (has_word("-I -isystem -iquote", flags.items[i]) ||
        (equals(flags.items[i], "-idirafter") && !is_supplied(found, name)))
      scan_file(found, path_in(found, flags.items[i + 1], name));
}

static bool may_start_directive(const char *text, const char *word) {
  while (word > text && isspace((unsigned char)word[-1]))
    word--;
  return word > text &&
         (strchr("#\\", word[-1]) || (word > text + 1 && starts_with(word - 2, "*/")));
}

static void scan_include(struct mentions *found, const char *text, const char *word,
                         const char *path) {
  const char *open = word + word_length(word);
  open += strspn(open, " \t");
  if (*open == '"' || *open == '<')
    follow(found, arena_copy(found->build->arena, open + 1, strcspn(open + 1, "\">\n")),
           *open == '"' ? path : NULL);
  else
    found->anything |= may_start_directive(text, word);
}

static bool is_include(const char *word, size_t length) {
  return *word == 'i' && ((length == strlen("import") && starts_with(word, "import")) ||
                          starts_with(word, "include"));
}

static void scan(struct mentions *found, devk_source file) {
  const char *text = file.text;
  found->pastes |= strstr(text, "##") || strstr(text, "#\\");
  found->anything |= strstr(text, "%:") || strstr(text, "?\?=") || strstr(text, "?\?/");
  found->anything |= strlen(text) != file.size;
  can_afford(found, file.size);
  for (const char *at = text; *at && !found->anything;) {
    size_t length = word_length(at);
    if (length)
      add_word(found, at, length);
    if (is_include(at, length))
      scan_include(found, text, at, file.name);
    at += length ? length : 1;
    found->pastes |= length && *at == '\\'; // a line splice joins words too
  }
}

struct mentions *find_mentions(struct build *build, devk_source source) {
  struct mentions *found = NEW(build->arena, struct mentions, 1);
  found->build = build;
  scan(found, source);
  EACH(header, build->job->headers) {
    scan(found, *header);
  }
  const char *before = NULL;
  EACH(flag, build->settings->source_flags) {
    if (equals(before, "-include"))
      follow(found, *flag, "./");
    else if (equals(before, "-D"))
      scan(found, (devk_source){source.name, *flag, strlen(*flag)});
    before = *flag;
  }
  return found;
}

// Pasting can only join words that are there.
bool is_mentioned(const struct mentions *mentions, const char *name) {
  size_t length = strlen(name);
  if (mentions->anything || has(mentions, name, length))
    return true;
  for (size_t first = 1; mentions->pastes && first < length; first++)
    if (has(mentions, name, first) && is_mentioned(mentions, name + first))
      return true;
  return false;
}

// Parsing all of <math.h> and <devk/cuda.h> costs a small compile more than its own code does, so
// the parts that a source cannot name are switched off. The test is on the bare text, and any doubt
// keeps a part: a name in a comment counts, and so does any name that pasting or another file could
// bring.
#include "codegen/build.h"

#include <ctype.h>
#include <string.h>

struct word {
  const char *start;
  size_t length;
};

static bool begins(struct word word, const char *prefix) {
  return *word.start == *prefix && word.length >= strlen(prefix) && starts_with(word.start, prefix);
}

static bool ends(struct word word, const char *suffix) {
  size_t length = strlen(suffix);
  return word.length >= length && starts_with(word.start + word.length - length, suffix);
}

static bool is(struct word word, const char *text) {
  return word.length == strlen(text) && begins(word, text);
}

static bool names_vector(struct word word) {
  static const char *const elements[] = {"char", "short", "int", "long", "float", "double"};
  if (!strchr("1234", word.start[--word.length]))
    return false;
  for (size_t i = 0; i < COUNT(elements); i++)
    if (ends(word, elements[i]))
      return true;
  return false;
}

static bool names_math_extra(struct word word) {
  static const char *const prefixes[] = {
      "FP_",    "HUGE_",     "INFINITY", "M_",      "MATH_",      "NAN",  "cospi", "double_t",
      "erfinv", "exp10",     "fdividef", "float_t", "fpclassify", "is",   "math_", "normcdf",
      "rcbrt",  "roundeven", "rsqrt",    "signbit", "sincos",     "sinpi"};
  for (size_t i = 0; i < COUNT(prefixes); i++)
    if (begins(word, prefixes[i]))
      return true;
  return false;
}

static bool names_min_max(struct word word) {
  return ends(word, "min") || ends(word, "max") || is(word, "abs");
}
static bool names_atomic(struct word word) { return begins(word, "atomic"); }

// Qualifiers such as __shared__ and the plain barrier are always there.
static bool names_intrinsic(struct word word) {
  return begins(word, "make_") ||
         (begins(word, "__") && !ends(word, "__") && !is(word, "__syncthreads"));
}

static const struct {
  const char *switch_off;
  bool (*is_named_by)(struct word);
} parts[] = {{"-D__DEVK_NO_MATH_EXTRAS", names_math_extra},
             {"-D__DEVK_NO_VECTORS", names_vector},
             {"-D__DEVK_NO_MIN_MAX", names_min_max},
             {"-D__DEVK_NO_ATOMICS", names_atomic},
             {"-D__DEVK_NO_INTRINSICS", names_intrinsic}};
enum { ALL_PARTS = (1 << COUNT(parts)) - 1 };

// With no search folder added, a plain <name> can only be one of our headers or Clang's.
static bool is_own_header(const char *after_include) {
  const char *open = after_include + strspn(after_include, " \t");
  return *open == '<' && isalpha((unsigned char)open[1]) &&
         !memmem(open, strcspn(open, ">"), "..", 2);
}

static bool hides_names(struct word word) {
  const char *after = word.start + word.length;
  if (begins(word, "include") || is(word, "import"))
    return !is_own_header(after);
  return *after == '\\' || memmem(word.start, word.length, "cuda_", strlen("cuda_"));
}

static unsigned parts_named_in(const char *text) {
  if (strstr(text, "##") || strstr(text, "%:") || strstr(text, "??") || strstr(text, "#\\"))
    return ALL_PARTS;
  unsigned named = 0;
  for (const char *at = text; *at && named != ALL_PARTS;) {
    struct word word = {at, 0};
    while (isalnum((unsigned char)at[word.length]) || at[word.length] == '_')
      word.length++;
    at += word.length ? word.length : 1;
    for (size_t i = 0; word.length && i < COUNT(parts); i++)
      named |= parts[i].is_named_by(word) << i;
    if (word.length && hides_names(word))
      return ALL_PARTS;
  }
  return named;
}

void omit_header_parts(struct build *build, const char *text, string_list *flags) {
  unsigned named = build->job->headers.count ? ALL_PARTS : parts_named_in(text);
  EACH(flag, build->settings->source_flags) {
    bool adds_files = starts_with(*flag, "-I") || starts_with(*flag, "-i");
    named |= adds_files ? ALL_PARTS : parts_named_in(*flag + (starts_with(*flag, "-D") ? 2 : 0));
  }
  for (size_t i = 0; i < COUNT(parts); i++)
    if (!(named >> i & 1))
      PUSH(build->arena, flags, parts[i].switch_off);
}

// Unmodified libraries that work on text: jsmn, stb_sprintf and uthash.
#include "program.h"

#include <stdlib.h>

#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOUNALIGNED // a GPU faults on a misaligned access
#define uthash_fatal(message) abort()
#include <jsmn.h>
#include <stb/stb_sprintf.h>
#include <uthash.h>

typedef struct {
  char key[16];
  int value;
  UT_hash_handle hh;
} entry;

static void parse_json(void) {
  const char *json = "{\"a\": [1, true, \"x\\n\"], \"b\": {\"c\": -2.5e3}}";
  jsmn_parser parser;
  jsmntok_t tokens[16];
  jsmn_init(&parser);
  int count = jsmn_parse(&parser, json + zero, strlen(json), tokens, 16);
  for (int i = 0; i < count; i++)
    NUMBER(tokens[i].type * 10000 + tokens[i].start * 100 + tokens[i].end);
}

static void use_table(void) {
  entry *table = NULL, *found = NULL;
  for (int i = 0; i < 20; i++) {
    entry *added = calloc(1, sizeof *added);
    added->value = stbsp_snprintf(added->key, sizeof added->key, "key %d", i * i * i) + i;
    HASH_ADD_STR(table, key, added);
  }
  HASH_FIND_STR(table, "key 1331", found);
  NUMBER(found->value + 100 * HASH_COUNT(table));
}

static void run(void) {
  char text[128];
  stbsp_snprintf(text, sizeof text, "%-6s|%08.3f|%g|%#llx|%e", "ab", 3.14159, 1e-7, 1ULL << 40,
                 6e23);
  TEXT(text);
  parse_json();
  use_table();
}

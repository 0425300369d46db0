// Writes a type table as C that a host compiler takes, as C11 or as C++.
//
// A type from one of the user's .h files is shared: the host includes that file. Any other is
// defined anew with the device's layout. Either way, assertions hold the host to that layout.
#pragma once

#include "support/job.h"

struct host_types {
  struct job *job;
  const char *prefix; // for types that have no name
  const struct type_table *table;
  struct host_type *states;
  struct map owners, included; // by tag, and by file
  index_list undefined;        // declared, and so far only pointed to
  size_t invented;             // how many tags
  struct text includes, declarations, definitions, assertions;
};

struct host_type {
  const char *name; // on the host; null until it is first needed
  const char *tag;  // only if it is defined anew
  bool defined, asserted;
};

struct host_types start_host_types(struct job *job, const char *prefix,
                                   const struct type_table *table);
// Declares `name` as a value of the type, and provides all that this takes.
const char *declare_for_host(struct host_types *host, size_t type, const char *name);
// Keeps letters, digits and underscores, and spells out any other byte.
const char *identifier_for(struct arena *arena, const char *text);

// Between host_types.c and host_layout.c:
const char *host_declarator(struct host_types *host, size_t type, const char *inner);
const char *host_name(struct host_types *host, size_t type);
// Appends an underscore to a word that C++ or the host's preprocessor keeps for itself.
const char *unreserved(struct arena *arena, const char *name);
// The name to include the type's file by, or null if the type is not shared.
const char *shared_header(const struct host_types *host, const struct c_type *type);
const char *record_body(struct host_types *host, const struct c_type *record, int depth);
void assert_layout(struct host_types *host, size_t type);

// <math.h> and <devk/cuda.h>, taken apart into their directives and declarations.
#pragma once

#include "support/map.h"

struct header_item {
  const char *text, *name; // an item without a name is always needed
  const char *file;        // within the folder of headers
  unsigned line;
  struct header_item *namesake; // the one before it with this name
};

struct indexed_header {
  const char *path;
  LIST(struct header_item *) items;
};

struct header_index {
  struct indexed_header headers[2];
  struct map by_name; // of the last item with each name
};

// Reads the headers on first use, and keeps them for later jobs.
const struct header_index *header_index(const char *folder);

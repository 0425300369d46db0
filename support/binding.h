// What --bind leaves in a module, so that the runtime can check launches with or without a
// description: for each specialized kernel, an array of these, named the prefix plus its symbol.
#pragma once

#include <stdint.h>

#define BINDINGS_PREFIX "__devk_bound_"

struct binding {
  uint32_t slot; // among the parameters whose size is not 0
  uint32_t size;
  unsigned char value[16];
  char text[72]; // PARAM=VALUE, for messages
};

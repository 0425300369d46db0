// The words that a source can bring before the compiler, found without preprocessing it.
#pragma once

#include "codegen/build.h"

#include <limits.h>
#include <stdint.h>

struct mentions {
  struct build *build;
  bool anything; // there is no telling
  bool pastes;
  struct map words, files;
  uint64_t lengths[UCHAR_MAX + 1]; // of the words with each first letter, as bits
  size_t bytes_read;
};

struct mentions *find_mentions(struct build *build, devk_source source);
bool is_mentioned(const struct mentions *mentions, const char *name);

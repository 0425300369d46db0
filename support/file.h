// Whole-file input and output. On failure each function returns false and leaves errno set.
#pragma once

#include "support/text.h"

#define TEMPORARY_PREFIX ".devk-"

bool read_descriptor(struct arena *arena, int descriptor, struct text *out);
bool read_file(struct arena *arena, const char *path, struct text *out);
bool write_descriptor(int descriptor, const void *bytes, size_t size);
// Writes a temporary file and renames it to `path`, whatever was there.
bool replace_file(struct arena *arena, const char *path, unsigned mode, const void *bytes,
                  size_t size);
// A regular file is replaced whole or not at all; a device, a pipe, or a descriptor such as
// /dev/stdout is written in place.
bool write_file(struct arena *arena, const char *path, const void *bytes, size_t size);
// The folder part of a path, or "." if it has none.
const char *folder_of(struct arena *arena, const char *path);

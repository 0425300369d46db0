// Turns a function that libclang parsed into a kernel description.
#pragma once

#include "support/kernel.h"

#include <clang-c/Index.h>

// Copies the string into the arena and disposes of it.
const char *take_string(struct arena *arena, CXString string);
devk_kernel describe_kernel(CXCursor function, const char *spelling, struct diagnostics *out);

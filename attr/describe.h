// Turns a function that libclang parsed into a kernel description.
#pragma once

#include "support/kernel.h"

#include <clang-c/Index.h>

// Copies the string into the arena and disposes of it.
const char *take_string(struct arena *arena, CXString string);
// The type that decides how a value is stored: typedefs, enums and _Atomic are looked through.
CXType stored_type(CXType type);
bool is_array(CXType type);
bool is_function(CXType type);
bool points_to_local(struct arena *arena, CXType type);
devk_kind kind_of(struct arena *arena, CXType type);
// libclang answers with a negative code for a type that has no layout.
size_t known_or(long long measure, size_t otherwise);
devk_kernel describe_kernel(CXCursor function, const char *spelling, struct diagnostics *out);

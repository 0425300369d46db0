// What a fuzz target defines, and what it may use.
#pragma once

#include "support/text.h"

// A NUL byte follows the input.
void fuzz(struct arena *arena, struct text input);

string_list lines_of(struct arena *arena, struct text input);
bool same_bytes(struct text left, struct text right);

#define REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())

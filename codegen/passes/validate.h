// The parts of validation that have files of their own.
#pragma once

#include "codegen/refuse.h"

// resources.c: sizes over the target's limits, and recursion where it has none.
void check_resources(struct refusals *refusals);
// blame.c: turns what a back end said when it gave up into a refusal with a place.
void blame_backend_failure(struct refusals *refusals, const char *message);

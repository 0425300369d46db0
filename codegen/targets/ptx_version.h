// PTX versions are written as ten times the number: 78 is PTX 7.8.
#pragma once

#include "codegen/build.h"

extern const unsigned ptx_versions[];

unsigned lowest_ptx_version(const char *arch);
// The lowest version that the architecture and the module are known to need.
unsigned ptx_version(struct build *build);

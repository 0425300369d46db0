// Finds the programs of the CUDA toolkit, which devk uses only for some formats and figures.
#pragma once

#include "support/text.h"

#define TOOLKIT_ADVICE "install the CUDA toolkit, and put its bin folder on PATH or set CUDA_HOME"

#define LIBDEVICE "nvvm/libdevice/libdevice.10.bc"

// A path under $CUDA_HOME, else $CUDA_PATH, else /usr/local/cuda.
const char *toolkit_path(struct arena *arena, const char *name);
// Looks on PATH, then in the toolkit's bin folder. Null if it is in neither.
const char *find_tool(struct arena *arena, const char *name);

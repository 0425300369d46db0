// What the kernel finder and the code generator both know about kernels.
#pragma once

#include "support/diagnostics.h"

typedef LIST(devk_kernel) kernel_list;

// The spelling of the kernel attribute that an attribute name stands for, or null if it is none.
const char *kernel_spelling(const char *name, size_t length);
// Sets each parameter's offset from the sizes and alignments. Returns the size of all of them.
size_t kernel_lay_out(devk_kernel *kernel);
struct place kernel_place(const devk_kernel *kernel);
// Turns the description of a pointer into that of a pointer to shared memory.
void make_local(devk_param *param);

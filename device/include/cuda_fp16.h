/* CUDA's short names for the half types, which <devk/cuda.h> leaves to the program. */
#ifndef _DEVK_CUDA_FP16_H
#define _DEVK_CUDA_FP16_H

#include <devk/bits/half_math.h>
#include <devk/cuda.h>

typedef __half half;
typedef __half2 half2;

#endif

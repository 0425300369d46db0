/* CUDA's short names for the bfloat16 types, which <devk/cuda.h> leaves to the program. */
#ifndef _DEVK_CUDA_BF16_H
#define _DEVK_CUDA_BF16_H

#include <devk/bits/half_math.h>
#include <devk/cuda.h>

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#endif

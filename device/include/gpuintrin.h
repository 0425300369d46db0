/* Clang's header knows no CPU, but under OpenMP it leaves the target's part to its includer. */
#ifndef _DEVK_GPUINTRIN_H
#define _DEVK_GPUINTRIN_H

#if defined __DEVK_CPU__ && !defined _OPENMP
#include <devk/bits/gpuintrin_portable.h>
#define _OPENMP
#include_next <gpuintrin.h>
#undef _OPENMP
#elif defined __SPIRV__ /* Clang's part follows sub-groups, which have any size. */
#include <devk/bits/gpuintrin_portable.h>
#undef __gpu_constant
#define __gpu_constant __attribute__((address_space(1)))
#define __SPIRVINTRIN_H
#include_next <gpuintrin.h>
#else
#include_next <gpuintrin.h>
#endif

#endif

/* Clang's header knows no CPU, but under OpenMP it leaves the target's part to its includer. */
#ifndef _DEVK_GPUINTRIN_H
#define _DEVK_GPUINTRIN_H

#if defined __DEVK_CPU__ && !defined _OPENMP
#include <devk/bits/gpuintrin_portable.h>
#define _OPENMP
#include_next <gpuintrin.h>
#undef _OPENMP
#else
#include_next <gpuintrin.h>
#endif

#endif

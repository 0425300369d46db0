/* Clang's header, with warps of 32 lanes on every target. Its own part for AMDGPU follows the wave,
 * and that for SPIR-V the sub-group. It knows no CPU, but under OpenMP it leaves the target's part
 * to its includer. */
#ifndef _DEVK_GPUINTRIN_H
#define _DEVK_GPUINTRIN_H

#if defined __NVPTX__
#pragma push_macro("asm") /* which is no keyword in ISO C */
#undef asm
#define asm __asm__
#include_next <gpuintrin.h>
#pragma pop_macro("asm")
#elif defined __DEVK_CPU__ && !defined _OPENMP
#include <devk/bits/gpuintrin_portable.h>
#define _OPENMP
#include_next <gpuintrin.h>
#undef _OPENMP
#else
#include <devk/bits/gpuintrin_portable.h>
#define __AMDGPUINTRIN_H
#define __SPIRVINTRIN_H
#include_next <gpuintrin.h>
#endif

#endif

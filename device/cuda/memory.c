/* Where a pointer points, and the atomic add of a pair of 16-bit floats. */
#include <devk/cuda.h>
#include <gpuintrin.h>

unsigned __devk_in_shared(const void *p) { return __gpu_is_ptr_local((void *)p); }
unsigned __devk_in_stack(const void *p) { return __gpu_is_ptr_private((void *)p); }

#define DEFINE_PAIR_ADD(name, Pair)                                                                \
  unsigned name(unsigned *cell, unsigned addend) {                                                 \
    unsigned old = __atomic_load_n(cell, __ATOMIC_RELAXED);                                        \
    for (;;) {                                                                                     \
      Pair sum = __builtin_bit_cast(Pair, old) + __builtin_bit_cast(Pair, addend);                 \
      if (__atomic_compare_exchange_n(cell, &old, __builtin_bit_cast(unsigned, sum), false,        \
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED))                         \
        return old;                                                                                \
    }                                                                                              \
  }
DEFINE_PAIR_ADD(__devk_atomic_add_half2, __half2)
DEFINE_PAIR_ADD(__devk_atomic_add_bfloat162, __nv_bfloat162)

/* One sequence for all threads: a counter, scrambled by SplitMix64's finalizer. */
#include <stdint.h>
#include <stdlib.h>

/* Not static, so that the pieces of the library agree on it. */
uint64_t __devk_random_counter = UINT64_C(1) << 32;

void srand(unsigned seed) {
  __atomic_store_n(&__devk_random_counter, (uint64_t)seed << 32, __ATOMIC_RELAXED);
}

int rand(void) {
  uint64_t x = __atomic_add_fetch(&__devk_random_counter, 1, __ATOMIC_RELAXED) * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return (int)(x >> 33);
}

/* The small functions of <stdlib.h> and <inttypes.h>. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

void abort(void) { __builtin_trap(); }

void *calloc(size_t count, size_t size) {
  size_t total = 0;
  void *block = __builtin_mul_overflow(count, size, &total) ? NULL : malloc(total);
  return block ? __builtin_memset(block, 0, total) : NULL;
}

int ffs(int x) { return __builtin_ffs(x); }

#define DEFINE_INTEGER_FUNCTIONS(T, prefix)                                                        \
  T prefix##abs(T x) { return x < 0 ? -x : x; }                                                    \
  prefix##div_t prefix##div(T a, T b) { return (prefix##div_t){a / b, a % b}; }
DEFINE_INTEGER_FUNCTIONS(int, )
DEFINE_INTEGER_FUNCTIONS(long, l)
DEFINE_INTEGER_FUNCTIONS(long long, ll)
DEFINE_INTEGER_FUNCTIONS(intmax_t, imax)

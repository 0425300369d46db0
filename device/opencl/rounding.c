/* For conversions with a rounding mode: each gives the sign of |rounded| - |exact|. */
#include <stdint.h>

int __devk_cl_compare(double rounded, double exact) {
  rounded = __builtin_elementwise_abs(rounded);
  exact = __builtin_elementwise_abs(exact);
  return (rounded > exact) - (rounded < exact);
}

int __devk_cl_compare_integer(double rounded, uint64_t exact) {
  rounded = __builtin_elementwise_abs(rounded);
  return rounded >= 0x1p64 ? 1 : ((uint64_t)rounded > exact) - ((uint64_t)rounded < exact);
}

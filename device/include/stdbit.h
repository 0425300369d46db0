/* C23's bit utilities, for the standard unsigned types. */
#ifndef __STDC_VERSION_STDBIT_H__
#define __STDC_VERSION_STDBIT_H__ 202311L

#include <stddef.h>
#include <stdint.h>

#define __STDC_ENDIAN_LITTLE__ __ORDER_LITTLE_ENDIAN__
#define __STDC_ENDIAN_BIG__ __ORDER_BIG_ENDIAN__
#define __STDC_ENDIAN_NATIVE__ __BYTE_ORDER__

/* clang-format off */
#define __DEVK_BIT(R, name, T, result) static __inline__ R stdc_##name(T __x) { return (R)(result); }
#define __DEVK_BITS_OF(T, s, width)                                                                \
  __DEVK_BIT(unsigned, leading_zeros##s, T, __builtin_clzg(__x, width))                            \
  __DEVK_BIT(unsigned, leading_ones##s, T, __builtin_clzg((T)~__x, width))                         \
  __DEVK_BIT(unsigned, trailing_zeros##s, T, __builtin_ctzg(__x, width))                           \
  __DEVK_BIT(unsigned, trailing_ones##s, T, __builtin_ctzg((T)~__x, width))                        \
  __DEVK_BIT(unsigned, first_leading_zero##s, T, __builtin_clzg((T)~__x, -1) + 1)                  \
  __DEVK_BIT(unsigned, first_leading_one##s, T, __builtin_clzg(__x, -1) + 1)                       \
  __DEVK_BIT(unsigned, first_trailing_zero##s, T, __builtin_ctzg((T)~__x, -1) + 1)                 \
  __DEVK_BIT(unsigned, first_trailing_one##s, T, __builtin_ctzg(__x, -1) + 1)                      \
  __DEVK_BIT(unsigned, count_zeros##s, T, __builtin_popcountg((T)~__x))                            \
  __DEVK_BIT(unsigned, count_ones##s, T, __builtin_popcountg(__x))                                 \
  __DEVK_BIT(_Bool, has_single_bit##s, T, __builtin_popcountg(__x) == 1)                           \
  __DEVK_BIT(unsigned, bit_width##s, T, (width) - __builtin_clzg(__x, width))                      \
  __DEVK_BIT(T, bit_floor##s, T, __x ? (T)1 << (stdc_bit_width##s(__x) - 1) : 0)                   \
  __DEVK_BIT(T, bit_ceil##s, T, __x > 1 ? stdc_bit_floor##s(__x - 1) * 2U : 1)
__DEVK_BITS_OF(unsigned char, _uc, 8)
__DEVK_BITS_OF(unsigned short, _us, 16)
__DEVK_BITS_OF(unsigned, _ui, 32)
__DEVK_BITS_OF(unsigned long, _ul, 64)
__DEVK_BITS_OF(unsigned long long, _ull, 64)
/* clang-format on */

#define __DEVK_BY_TYPE(name, x)                                                                    \
  _Generic(x,                                                                                      \
      unsigned char: name##_uc,                                                                    \
      unsigned short: name##_us,                                                                   \
      unsigned: name##_ui,                                                                         \
      unsigned long: name##_ul,                                                                    \
      unsigned long long: name##_ull)(x)
#define stdc_leading_zeros(x) __DEVK_BY_TYPE(stdc_leading_zeros, x)
#define stdc_leading_ones(x) __DEVK_BY_TYPE(stdc_leading_ones, x)
#define stdc_trailing_zeros(x) __DEVK_BY_TYPE(stdc_trailing_zeros, x)
#define stdc_trailing_ones(x) __DEVK_BY_TYPE(stdc_trailing_ones, x)
#define stdc_first_leading_zero(x) __DEVK_BY_TYPE(stdc_first_leading_zero, x)
#define stdc_first_leading_one(x) __DEVK_BY_TYPE(stdc_first_leading_one, x)
#define stdc_first_trailing_zero(x) __DEVK_BY_TYPE(stdc_first_trailing_zero, x)
#define stdc_first_trailing_one(x) __DEVK_BY_TYPE(stdc_first_trailing_one, x)
#define stdc_count_zeros(x) __DEVK_BY_TYPE(stdc_count_zeros, x)
#define stdc_count_ones(x) __DEVK_BY_TYPE(stdc_count_ones, x)
#define stdc_has_single_bit(x) __DEVK_BY_TYPE(stdc_has_single_bit, x)
#define stdc_bit_width(x) __DEVK_BY_TYPE(stdc_bit_width, x)
#define stdc_bit_floor(x) __DEVK_BY_TYPE(stdc_bit_floor, x)
#define stdc_bit_ceil(x) __DEVK_BY_TYPE(stdc_bit_ceil, x)

#endif

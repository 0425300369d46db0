// <stdbit.h> at each width, and the byte-order headers.
// expect: 50202 6402 132 1 4096 8 67108864 512
#include <byteswap.h>
#include <endian.h>
#include <stdbit.h>

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  unsigned char five = in[4], zero = in[0] - 1;
  out[0] = 10000 * stdc_leading_zeros(five) + 100 * stdc_count_ones(five) +
           stdc_first_trailing_zero(five);
  out[1] = 100 * stdc_trailing_zeros((unsigned long)zero) + stdc_trailing_ones_us(in[2]);
  out[2] = 100 * stdc_has_single_bit(8U * in[0]) + stdc_first_leading_one(1U * in[0]);
  out[3] = stdc_bit_ceil(zero) + stdc_first_leading_one(zero) + stdc_bit_width(zero);
  out[4] = stdc_bit_floor(1000ULL * five);
  out[5] = stdc_bit_ceil(five);
  out[6] = htobe32(in[3]);
  out[7] = bswap_16(le16toh(in[1]));
}

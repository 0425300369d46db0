/* The integer intrinsics that need an argument more than once. Signed words arrive as their bits.
 */
#include <stdint.h>

static uint64_t joined(unsigned low, unsigned high) { return (uint64_t)high << 32 | low; }

unsigned __devk_byte_perm(unsigned x, unsigned y, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; i++)
    result |= (unsigned)(joined(x, y) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

unsigned __devk_funnel_left_clamped(unsigned low, unsigned high, unsigned count) {
  return count >= 32 ? low : joined(low, high) << count >> 32;
}

unsigned __devk_funnel_right_clamped(unsigned low, unsigned high, unsigned count) {
  return count >= 32 ? high : joined(low, high) >> count;
}

unsigned __devk_sad(unsigned x, unsigned y, unsigned z) {
  return ((int)x > (int)y ? x - y : y - x) + z;
}
unsigned __devk_usad(unsigned x, unsigned y, unsigned z) { return (x > y ? x - y : y - x) + z; }

#define DEFINE_BYTE_DOT(name, Byte)                                                                \
  unsigned name(unsigned a, unsigned b, unsigned sum) {                                            \
    for (int shift = 0; shift < 32; shift += 8)                                                    \
      sum += (Byte)(a >> shift) * (Byte)(b >> shift);                                              \
    return sum;                                                                                    \
  }
DEFINE_BYTE_DOT(__devk_dp4a, int8_t)
DEFINE_BYTE_DOT(__devk_udp4a, uint8_t)

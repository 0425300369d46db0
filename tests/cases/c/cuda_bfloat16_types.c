// expect: 1
// Conversions of bfloat16, which round to even. out[1] is a line that failed.
#include <cuda_bf16.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
__global__ void test(unsigned long long *out, const int *in) {
  float one = in[0];
  nv_bfloat16 a = __float2bfloat16(259 * one);
  CHECK(__bfloat162float(a) == 260 && __bfloat16_as_ushort(__float2bfloat16(257 * one)) == 0x4380);
  CHECK(__bfloat162float(__hadd(a, __ushort_as_bfloat16(0x4080 * in[0]))) == 264);
  float2 wide = __bfloat1622float2(__floats2bfloat162_rn(one, 1e30f * one));
  CHECK(wide.x == 1 && wide.y == 0x1.94p99f && sizeof(nv_bfloat162) == 4);
  out[0] = 1;
}

// expect: 1
// Conversions and arithmetic of halves and their pairs. out[1] is a line that failed.
#include <cuda_fp16.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
__global__ void test(unsigned long long *out, const int *in) {
  float one = in[0];
  half a = __float2half(1.5f * one), b = __int2half_rn(-2 * in[0]);
  CHECK(__half_as_ushort(a) == 0x3e00 && __half2float(__ushort_as_half(in[0])) == 0x1p-24f);
  CHECK(__half_as_ushort(__float2half_rn(65520 * one)) == 0x7c00 && __half2int_rn(a) == 2);
  CHECK(__half2float(__hadd(__float2half(2048 * one), __float2half(one))) == 2048);
  CHECK(__half2float(__hfma(a, b, a)) == -1.5f && __half2float(__hmul(a, __habs(b))) == 3);
  CHECK(__hlt(b, a) && __heq(__hmax(a, b), a) && __hne(a, b) && !__hisnan(__hdiv(a, b)));
  half2 pair = __floats2half2_rn(one, 3 * one);
  float2 wide = __half22float2(__hfma2(pair, pair, __hadd2(pair, __float2half2_rn(0.5f))));
  CHECK(wide.x == 2.5f && wide.y == 12.5f && __high2float(__float22half2_rn(wide)) == 12.5f);
  CHECK(sizeof(half2) == 4 && __alignof__(half2) == 4 && __low2float(__hneg2(pair)) == -1);
  out[0] = 1;
}

// Comparing and rearranging pairs of 16-bit floats.
// expect: 10 1 32 27 33 1 4 3
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define DIGITS(pair) (10 * (int)(pair).x + (int)(pair).y)

__global__ void test(unsigned long long *out, const int *in) {
  const half2 a = make_half2(in[1], in[2]), b = make_half2(in[6], in[0]);
  nv_bfloat162 c = __bfloat162bfloat162(__float2bfloat16(in[3]));
  out[0] = DIGITS(__hlt2(a, b));
  out[1] = DIGITS(__hge2(a, b));
  out[2] = DIGITS(__lowhigh2highlow(a));
  out[3] = DIGITS(__lows2half2(a, b));
  out[4] = DIGITS(__high2half2(a));
  out[5] = __hisnan(__hmax_nan(a.x, (half)NAN));
  out[6] = (int)(__heq2(c, c).y * c.x);
  out[7] = __half2int_ru(htanh(a.x) + a.x);
}

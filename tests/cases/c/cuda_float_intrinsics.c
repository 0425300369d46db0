// expect: 1
// Casts, saturating conversions, single roundings and approximations. out[1] is a line that failed.
#include <devk/cuda.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
#define NEAR(got, want) CHECK(fabsf((got) - (want)) < 2e-5f * (want))
__global__ void test(unsigned long long *out, const int *in) {
  float one = in[0], x = 2.5f * one, sine, cosine;
  CHECK(__float2int_rn(x) == 2 && __float2int_ru(x) == 3 && __float2int_rd(-x) == -3);
  CHECK(__float2int_rz(-x) == -2 && __float2int_rz(x * 1e9f) == 0x7fffffff);
  CHECK(__float2uint_rn(-x) == 0 && __float2uint_rz(x * 1e10f) == ~0U);
  CHECK(__float2int_rn(one * NAN) == 0 && __double2int_rn(x + 1) == 4);
  CHECK(__float2ll_rd(-x * 1e30f) == -0x7fffffffffffffff - 1 && __double2ull_ru(x * 1e30) == ~0ULL);
  CHECK(__int2float_rn(16777217 * in[0]) == 16777216 && __uint2float_rn(-in[0]) == 0x1p32f);
  CHECK(__float_as_int(-x) == (int)0xc0200000 && __int_as_float(0x40200000 * in[0]) == x);
  CHECK(__double2hiint(x) == 0x40040000 && __double2loint(x + 0x1p-51) == 1);
  CHECK(__hiloint2double(0x40040000, -in[0]) == __longlong_as_double(0x40040000ffffffff));
  float near_one = one + 0x1p-13f;
  CHECK(__fmul_rn(near_one, near_one) - 1 == 0x1p-12f);
  CHECK(__fmaf_rn(near_one, near_one, -1) == 0x1p-12f + 0x1p-26f);
  CHECK(__fadd_rn(x, 1) == 3.5f && __dsub_rn(x, 1) == 1.5 && __fdiv_rn(x, 2) == 1.25f);
  CHECK(__frcp_rn(4 * one) == 0.25f && __dsqrt_rn(x * x) == x && __frsqrt_rn(4 * one) == 0.5f);
  CHECK(__saturatef(x) == 1 && __saturatef(-x) == 0 && __saturatef(one * NAN) == 0);
  NEAR(__expf(x), 12.182494f);
  NEAR(__exp10f(x), 316.22777f);
  NEAR(__logf(x), 0.91629073f);
  NEAR(__log2f(x), 1.3219281f);
  NEAR(__log10f(x), 0.39794001f);
  NEAR(__powf(x, 3), 15.625f);
  NEAR(__sinf(x), 0.59847214f);
  NEAR(-__cosf(x), 0.80114362f);
  NEAR(-__tanf(x), 0.74702230f);
  NEAR(__fdividef(x, 3), 0.83333333f);
  NEAR(rsqrtf(x), 0.63245553f);
  __sincosf(x, &sine, &cosine);
  NEAR(sine - cosine, 1.3996158f);
  out[0] = 1;
}

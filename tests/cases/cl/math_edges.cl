// What the specification fixes and PoCL, which tests/opencl_c compares with, gets wrong or lacks.
// expect: 255 255 31 15
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define SAME(x, y) (as_uint(x) == as_uint(y))
#define SAME_HALF(x, bits) (as_ushort((half)(x)) == bits)

ulong bits(int8 is_true) {
  int8 v = is_true << (int8)(0, 1, 2, 3, 4, 5, 6, 7);
  return v.s0 | v.s1 | v.s2 | v.s3 | v.s4 | v.s5 | v.s6 | v.s7;
}

kernel void test(global ulong *out, global const int *in) {
  float one = in[0], whole, inf = one / (one - 1);
  half h = one, part;
  out[0] = bits((int8)(SAME(fract(-inf, &whole), -0.0f), SAME(cospi(one / 2), 0.0f),
                       SAME(sinpi(-one), -0.0f), SAME(tanpi(one), -0.0f),
                       SAME(atanpi(-0.0f * one), -0.0f), SAME(acospi(-one), 1.0f),
                       SAME(atan2pi(inf, -inf), 0.75f), SAME(tanpi(1.5f * one), -inf)));
  out[1] =
      bits((int8)(SAME_HALF(nextafter(h, 2.0h), 0x3c01), SAME_HALF(nextafter(h - 1, -h), 0x8001),
                  SAME_HALF(fract(-0x1p-20h * h, &part), 0x3bff),
                  SAME_HALF(convert_half_rtz(in[0] * 70000), 0x7bff),
                  SAME_HALF(convert_half_rtp(in[0] * 2049L), 0x6801),
                  SAME_HALF(convert_half(one * (1 + 0x1p-11 + 0x1p-40)), 0x3c01),
                  convert_char_sat(h * 300) == 127, isnan(nan((ushort)in[0]))));
  float3 huge = normalize((float3)(3e38f, -3e38f, 0) * one);
  float2 tiny = normalize((float2)(3e-44f * one, 0));
  out[2] = bits((int8)(fabs(huge.y + M_SQRT1_2_F) < 2e-7f, fabs(tiny.x - 1) < 2e-7f,
                       all(normalize((float2)(one - 1)) == 0),
                       fabs(normalize((float2)(5, -inf)).y + 1) < 2e-7f,
                       all(isnan(normalize((float2)(inf - inf, inf)))), 0, 0, 0));
  out[3] =
      bits((int8)(isnormal((half2)(0x1p-15h, h)).y == -1, !isnormal(0x1p-15h * h),
                  dot((half2)(h, 2), (half2)(3, 4)) == 11,
                  fabs(pown(1 + 0x1p-23f * one, (1 << 25) + 1) - 54.598143f) < 1e-4f, 0, 0, 0, 0));
}

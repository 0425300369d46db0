// expect: 43 1 4 81 27 86 9 48
// Math builtins on vectors and halves, and those with a second result.
typedef float f4 __attribute__((ext_vector_type(4)));
typedef _Float16 h2 __attribute__((ext_vector_type(2)));
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  f4 v = {in[0], in[1], in[2], in[3]};
  out[0] = __builtin_elementwise_exp2(v).w + __builtin_elementwise_pow(v, v).z + 0.5f;
  out[1] = __builtin_elementwise_fmod(v * 5, (f4)3).y;
  out[2] = (float)__builtin_elementwise_log2((h2){in[7], in[15]}).y + 0.25f;
  int exponent;
  out[3] = __builtin_frexp(in[47], &exponent) * 100;
  out[3] += exponent;
  float whole;
  out[4] = __builtin_modff(in[8] / 4.0f, &whole) * 100;
  out[4] += whole;
  out[5] = __builtin_powi(in[2], in[3]) + __builtin_powif(in[1], -in[0]) * 10 + 0.25;
  out[6] = __builtin_lround(in[4] * -0.5) + __builtin_llrintf(in[4] * 0.5f) + 10;
  out[7] = __builtin_ldexpf(in[2], in[3]);
}

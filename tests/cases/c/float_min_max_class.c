// expect: 3 7 1 40 5 6 8388611
// Minimum, maximum, canonicalize and classification with NaN, zeros and subnormals.
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  float nan = __builtin_nanf("") * in[0], zero = in[0] - 1.0f;
  double tiny = 0x1p-1060 * in[0];
  out[0] = __builtin_isnan(__builtin_elementwise_maximum(nan, 1.0f)) +
           2 * !!__builtin_signbit(__builtin_elementwise_minimum(zero, -zero));
  out[1] = __builtin_fmaxf(nan, 3.0f) + __builtin_fmin(nan, 4.0);
  out[2] = __builtin_isnan(__builtin_elementwise_minimum((double)nan, tiny));
  out[3] = __builtin_fpclassify(1, 2, 3, 4, 5, tiny) * 10 + __builtin_isnormal(zero);
  out[4] = __builtin_canonicalizef(in[4]);
  out[5] = __builtin_elementwise_maximumnum((double)nan, 6.0);
  out[6] = __builtin_elementwise_roundeven(in[4] * 0.5) +
           __builtin_round(0.49999999999999994 * in[0]) + __builtin_roundf(8388609.0f * in[0]);
}

// Math on halves and on pairs.
// expect: 2 3 1 4 7 1
#include <cuda_fp16.h>
__global__ void test(unsigned long long *out, const int *in) {
  half h = __int2half_rn(in[3]);
  out[0] = __half2int_rn(hsqrt(h));
  out[1] = __half2float(hfloor(h - 0.5));
  out[2] = __half2float(hexp(h - h));
  out[3] = __high2float(make_half2(1, h));
  out[4] = __half2float(__double2half(7.0));
  out[5] = h2sqrt(__half2half2(h / 4)).y;
}

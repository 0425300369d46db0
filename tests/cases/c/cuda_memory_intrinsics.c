// Cache hints, and asking where a pointer points.
// may-refuse: spirv
// expect: 4 1 1 0 5 3
#include <devk/cuda.h>
__global__ void test(unsigned long long *out, const int *in) {
  __shared__ int s;
  float4 v = __ldg((const float4 *)in);
  out[0] = __float_as_int(v.w);
  out[1] = __isShared(&s);
  out[2] = !__isLocal(in);
  out[3] = __isLocal(&s);
  out[4] = __ldcg(in + 4);
  __stcg(out + 5, 3);
}

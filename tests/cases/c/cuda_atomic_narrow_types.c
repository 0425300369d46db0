// Atomics on 16-bit floats, pairs of them and shorts.
// launch: block=8
// expect: 36 36 36 8 36 1 8
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__global__ void test(unsigned long long *out, const int *in) {
  __shared__ double d;
  __shared__ __half h;
  __shared__ __half2 h2;
  __shared__ unsigned short s;
  __shared__ __nv_bfloat16 b;
  __shared__ long long ll;
  if (!threadIdx.x) {
    d = 0;
    h = 0;
    h2 = __float2half2_rn(0);
    s = 0;
    b = 0;
    ll = 99;
  }
  __syncthreads();
  int v = in[threadIdx.x];
  atomicAdd(&d, v);
  atomicAdd(&h, __float2half(v));
  atomicAdd(&h2, __floats2half2_rn(v, 1));
  atomicAdd(&b, __float2bfloat16(v));
  atomicMin(&ll, v);
  unsigned short o = 0, n;
  while ((n = atomicCAS(&s, o, o + 1)) != o)
    o = n;
  __syncthreads();
  out[0] = d;
  out[1] = __half2float(h);
  out[2] = __low2float(h2);
  out[3] = __high2float(h2);
  out[4] = __bfloat162float(b);
  out[5] = ll;
  out[6] = s;
}

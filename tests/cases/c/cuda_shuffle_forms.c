// expect: 64
// launch: grid=1 block=16,2,2
// Each shuffle, with widths and with values of several types. out[1] is a line that failed.
#include <devk/cuda.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
__global__ void test(unsigned long long *out, const int *in) {
  const unsigned all = 0xffffffff;
  int id = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, lane = id % 32;
  int v = in[id];
  CHECK(__shfl_sync(all, v, 5) == v - lane + 5);
  CHECK(__shfl_sync(all, v, 11, 8) == v - lane % 8 + 3);
  CHECK(__shfl_sync(all, v, lane - 1) == (lane ? v - 1 : v + 31));
  CHECK(__shfl_up_sync(all, v, 3) == (lane < 3 ? v : v - 3));
  CHECK(__shfl_up_sync(all, v, 3, 8) == (lane % 8 < 3 ? v : v - 3));
  CHECK(__shfl_down_sync(all, v, 3, 16) == (lane % 16 > 12 ? v : v + 3));
  CHECK(__shfl_xor_sync(all, v, 6) == (id ^ 6) + 1);
  CHECK(__shfl_xor_sync(all, v, 16, 16) == (lane < 16 ? v : v - 16));
  CHECK(__shfl_xor_sync(all, v * 0.1, 1) == ((id ^ 1) + 1) * 0.1);
  CHECK(__shfl_xor_sync(all, v * -0x100000001LL, 1) == ((id ^ 1) + 1) * -0x100000001LL);
  CHECK(__shfl_xor_sync(all, (short)-v, 1) == -(id ^ 1) - 1);
  CHECK(__half2float(__shfl_xor_sync(all, __float2half(v), 2)) == (id ^ 2) + 1);
  CHECK(__shfl_xor_sync(all, __shfl_xor_sync(all, v, 1), 2) == (id ^ 3) + 1);
  int uses = 0, source = 0;
  CHECK(__shfl_sync(all, uses++, source++) == 0 && uses == 1 && source == 1);
  __syncwarp();
  atomicAdd(out, 1);
}

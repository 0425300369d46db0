// expect: 1051372202 1051372203 1065353217 16777218
// may-refuse: amdgpu spirv cpu
// Intrinsics with a rounding direction, an NVVM builtin and inline PTX.
#include <devk/cuda.h>
__global__ void test(unsigned long long *out, const int *in) {
  out[0] = __float_as_uint(__fdiv_rd(in[0], in[2]));
  out[1] = __float_as_uint(__frcp_ru(in[2]));
  out[2] = __float_as_uint(__fsub_ru(in[0], -1e-20f));
  out[3] = __int2float_ru(16777216 + in[0]);
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  out[4] = lane + __nvvm_read_ptx_sreg_tid_y();
}

// expect: 1
// The integer intrinsics and min and max, on run-time values. out[1] is a line that failed.
#include <devk/cuda.h>
#define CHECK(condition) (void)((condition) || atomicMax(&out[1], __LINE__))
__global__ void test(unsigned long long *out, const int *in) {
  int one = in[0], zero = one - 1;
  unsigned x = 0x80c0e0f1 * one, y = 0x04030201 * one;
  CHECK(__popc(x) == 11 && __popcll(-one) == 64 && __ffs(zero) == 0 && __ffsll(x * 8LL) == 4);
  CHECK(__clz(zero) == 32 && __clz(y) == 5 && __clzll(zero) == 64 && __clzll(y) == 37);
  CHECK(__brev(y) == 0x8040c020 && __brevll(y) == 0x8040c02000000000);
  CHECK(__byte_perm(x, y, 0x7b40 * one) == 0x048001f1);
  CHECK(__funnelshift_l(x, y, 36) == 0x40302018 && __funnelshift_lc(x, y, 36) == x);
  CHECK(__funnelshift_r(x, y, 36) == 0x180c0e0f && __funnelshift_rc(x, y, 36) == y);
  CHECK(__funnelshift_lc(x, y, 4) == 0x40302018 && __funnelshift_rc(x, y, 4) == 0x180c0e0f);
  CHECK(__mulhi(x, 16) == -8 && __umulhi(x, 16) == 8);
  CHECK(__mul64hi(-one * 3LL << 60, 32) == -6 && __umul64hi(-one, -one) == -2ULL);
  CHECK(__mul24(0x1ffffff * one, 5) == -5 && __umul24(0x1ffffff * one, 2) == 0x1fffffe);
  CHECK(__sad(-one, 4, 10) == 15 && __usad(-one, 4, 0) == -5U);
  CHECK(__hadd(0x7fffffff * one, 0x7ffffffe) == 0x7ffffffe && __rhadd(-3 * one, 0) == -1);
  CHECK(__uhadd(-one, -2) == -2U && __urhadd(-one, -2) == -1U);
  CHECK(__dp4a((int)x, (int)y, 5) == -778 && __dp4a(x, y, 5U) == 1782);
  CHECK(min(-one, 2) == -1 && min(-one, 2U) == 2 && max(2U, -one) == -1U);
  CHECK(max(-1LL * one, 2LL) == 2 && max(-1L * one, 2UL) == -1UL && umin(-one, 3) == 3);
  CHECK(min(0.5f * one, 0.25) == 0.25 && max(NAN, 2.0f * one) == 2 && llmax(-one, -2) == -1);
  CHECK(min((short)one, (char)3) == 1 && sizeof min(1.0f, 2.0f) == 4 && abs(-one) == 1);
  int n = 0;
  CHECK(max(n++, -1) == 0 && __ldg(&in[n++]) == 2 && n == 2);
  {
    int min = 3, max = 4, y1 = 5, half = 6;
    CHECK(min + max + y1 + half == 18 * one);
  }
  out[0] = 1;
}

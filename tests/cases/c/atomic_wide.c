// expect: 3 1 0 3 5 6 5 9
// may-refuse: amdgpu spirv cpu
// Atomics of 3, 16 and 24 bytes, and on an __int128, as globals and on the stack.
struct three {
  char c[3];
};
struct big {
  long long a, b, c;
};
_Atomic struct three small;
_Atomic struct big large;
_Atomic __int128 counter;
unsigned __int128 plain = 5;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  small = (struct three){{in[0], in[1], in[2]}};
  struct three t = small;
  out[0] = t.c[2];
  struct big want = {}, next = {1, 2, in[8]};
  out[1] = __c11_atomic_compare_exchange_strong(&large, &want, next, 5, 5);
  out[2] = __c11_atomic_compare_exchange_strong(&large, &want, next, 5, 5);
  out[7] = want.c;
  counter += (__int128)in[2] << 63;
  counter *= in[1];
  out[3] = counter >> 64;
  out[4] = __atomic_fetch_xor(&plain, (unsigned __int128)in[5] << 64, __ATOMIC_RELAXED);
  out[5] = __atomic_exchange_n(&plain, 0, __ATOMIC_SEQ_CST) >> 64;
  _Atomic __int128 local = in[3];
  out[6] = ++local;
}

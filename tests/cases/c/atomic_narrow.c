// expect: 4 203 1 86 10 7 4
// Atomics of one and two bytes, on globals and on the stack, with every kind of update.
unsigned char bytes[4] = {1, 2, 3, 250};
short halves[2] = {-5, 7};
_Atomic bool flag;
[[gnu::noinline]] int raise_to(short *p, short v) {
  return __atomic_fetch_max(p, v, __ATOMIC_ACQ_REL);
}
[[gnu::noinline]] int peek(short *p) {
  __atomic_store_n(p + 1, 3, __ATOMIC_RELEASE);
  return __atomic_load_n(p, __ATOMIC_ACQUIRE);
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = __atomic_add_fetch(&bytes[3], in[9], __ATOMIC_SEQ_CST);
  out[1] = __atomic_exchange_n(&bytes[in[0]], 9, __ATOMIC_ACQUIRE) * 100 + bytes[2];
  unsigned char want = 9;
  out[2] =
      __atomic_compare_exchange_n(&bytes[1], &want, 4, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
  out[6] = bytes[1];
  short local[2] = {-9, 0};
  out[3] = raise_to(halves, in[1]) + raise_to(local, -in[1]) + 100;
  out[4] = peek(local) + peek(halves) + 10;
  flag = in[0];
  out[5] = flag + local[1] + halves[1];
}

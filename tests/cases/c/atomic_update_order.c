// expect: 3
// ptx-has: (?s)fence\.sc\.sys;.*atom[.\w]*\.add.*fence\.acq\w*\.sys;.*atom[.\w]*\.exch.*fence\.acq
// A read-modify-write keeps its memory order.
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  __atomic_fetch_add(out, in[0], __ATOMIC_SEQ_CST);
  __atomic_exchange_n(out, in[2], __ATOMIC_ACQUIRE);
}

// expect: 1
// LLVM gives an access through a null pointer an alignment that does not fit in 32 bits.
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  volatile long *nowhere = nullptr;
  out[0] = in[0] == 1 ? 1 : *nowhere;
}

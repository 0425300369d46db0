// expect: 226492416 65536 1077936128 4194304 65536 4194304 1024
// A float atomic add is exact on both sides of the addend below which the hardware would flush.
float cells[4] = {0x1p-130f, 0x1.000002p-110f, 1.0f, 0x1p-127f};
[[gnu::noinline]] unsigned add(float *p, float v) {
  return __builtin_bit_cast(unsigned, __atomic_add_fetch(p, v, __ATOMIC_SEQ_CST));
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = add(cells, 0x1p-100f * in[0]);
  out[1] = add(cells + 1, -0x1p-110f * in[0]);
  out[2] = add(cells + 2, in[1]);
  out[3] = add(cells + 3, in[0] - 1.0f);
  out[4] = __builtin_bit_cast(unsigned, cells[1]);
  out[5] = __builtin_bit_cast(unsigned, cells[3]);
  float local = 0x1p-140f;
  out[6] = add(&local, local);
}

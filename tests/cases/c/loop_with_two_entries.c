// expect: 303 203
// A jump into the middle of a loop, which OpenCL need not accept as it stands.
[[gnu::noinline]] static int walk(int skip, int steps) {
  int total = 0;
  if (skip)
    goto middle;
  do {
    total += 100;
  middle:
    total += 1;
  } while (--steps);
  return total;
}

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = walk(in[0] - 1, in[2]);
  out[1] = walk(in[0], in[2]);
}

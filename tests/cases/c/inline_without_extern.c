// expect: 25 8
// A C99 inline definition serves even where no file has the external one.
inline int square(int v) { return v * v; }
[[gnu::noinline]] inline int cube(int v) { return v * square(v); }
int (*volatile hook)(int) = cube;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = square(in[4]);
  out[1] = hook(in[1]);
}

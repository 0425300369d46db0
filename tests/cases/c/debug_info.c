// expect: 14
// flags: -g
// ptx-has: \.loc\s+1 \d+
// With -g the PTX carries lines, and still assembles and runs.
struct pair {
  int a, b;
} origin = {1, 2};
static int dot(struct pair l, struct pair r) { return l.a * r.a + l.b * r.b; }
[[clang::device_kernel]] void other(int *p, struct pair v, _BitInt(9) w) {
  *p = dot(v, origin) + w;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = dot(origin, (struct pair){in[3], in[4]});
}

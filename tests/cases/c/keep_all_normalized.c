// expect: 1
// flags: --keep-all
// targets: nvptx
// ptx-has: \.visible \.func unused\(\s*\.param \.b\d+ unused_param_0,\s*\.param \.b\d+
// unused_param_1\s*\) ptx-has: \.visible \.global \.align \d+ \.u64 forty = \d+; ptx-lacks: hidden
// --keep-all keeps what no kernel reaches, with the same rules applied.
struct nothing {};
_BitInt(40) forty = 5;
static int hidden(void) { return 1; }
struct nothing unused(int *p, struct nothing n, _BitInt(40) v) {
  *p = v;
  return n;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) { out[0] = in[0]; }

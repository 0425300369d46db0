// expect: 4
// ptx-has: \.visible \.global .* threshold = 3;
// ptx-has: \.func .*kept_helper\(
// ptx-lacks: unreached
// A global that a kernel uses keeps its name for the host, and `used` keeps one more symbol.
int threshold = 3, unreached_value = 5;
__attribute__((used)) static int kept_helper(int v) { return v + 1; }
int unreached_function(void) { return unreached_value; }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = threshold + in[0];
}

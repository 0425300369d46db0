// expect:
// must-refuse: nvptx amdgpu spirv cpu
// stderr-has: error: variable 'missing'
// stderr-has: error: function 'absent'
// stderr-has: through 'table'|in 'indirect', which is called here
// Every fault is reported in one run, also one behind a table of function pointers.
extern int missing;
int absent(int);
static int indirect(int v) { return absent(v); }
int (*table[1])(int) = {indirect};
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = missing;
  out[1] = table[0](in[0]);
}

// expect: 7 30 11 1
// flags: {here}/parts/library.c {here}/parts/library.ll
// kernels: test from_c from_ir
// targets: nvptx
// C and IR link into one module: statics stay apart, and a strong definition beats a weak one.
static int level = 7;
__attribute__((weak)) int scale(int v) { return v; }
int other_level(void), ir_add(int, int);
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = level * in[0];
  out[1] = scale(in[2]);
  out[2] = ir_add(other_level(), in[1]);
  out[3] = 1;
}

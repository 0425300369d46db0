// expect: 10 30 40 4659 8 77
// Initializers with negative offsets, addresses in packed structs, and integers used as pointers.
int data[4] = {10, 20, 30, 40};
static int twice(int v) { return 2 * v; }
int *before = data - 1;
unsigned long as_number = (unsigned long)&data[3] - 4;
struct __attribute__((packed)) {
  char c;
  int *p;
  int (*f)(int);
} packed = {1, data + 1, twice};
struct {
  void *p;
  unsigned long f;
} odd[2] = {{(void *)0x1234, (unsigned long)twice}, {(void *)-1, 0}};
void *lone = (void *)77;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = before[in[0]];
  out[1] = *(int *)as_number;
  out[2] = packed.f(*packed.p);
  out[3] = (unsigned long)odd[in[0] - 1].p + (unsigned long)odd[in[0]].p;
  out[4] = ((int (*)(int))odd[in[0] - 1].f)(in[3]);
  out[5] = (unsigned long)lone;
}

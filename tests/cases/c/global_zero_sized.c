// expect: 1 1 17
// Zero-sized globals have addresses, and do not disturb their neighbours.
struct nothing {};
struct nothing none;
int empty[0];
struct {
  struct nothing a;
  int b;
  struct nothing c[3];
  short d;
} mixed = {.b = 4, .d = 9};
void *volatile seen;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  seen = &none;
  out[0] = seen != 0;
  seen = empty;
  out[1] = seen != 0;
  out[2] = mixed.b * in[1] + mixed.d;
}

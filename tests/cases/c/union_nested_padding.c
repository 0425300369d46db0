// expect: 20 8 1200 900 21862
// Unions whose live bytes lie in padding travel by value inside structs, arrays and pointer calls.
union u {
  struct {
    char c;
    long long v;
  } s;
  unsigned char raw[16];
};
union tail {
  struct {
    int i;
    char c;
  } s;
  short words[4];
};
struct box {
  char tag;
  union u items[2];
  union tail t;
};
[[gnu::noinline]] struct box make(const int *in) {
  struct box b = {1};
  for (int i = 0; i < 32; i++)
    b.items[i / 16].raw[i % 16] = in[i];
  for (int i = 0; i < 4; i++)
    b.t.words[i] = in[i] * 300;
  return b;
}
[[gnu::noinline]] struct box pass(struct box b) { return b; }
struct box (*volatile hook)(struct box) = pass;
union tail global = {.words = {1, 2, 0x3344, 0x5566}};
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  struct box b = hook(make(in));
  out[0] = b.items[1].raw[in[2]];
  out[1] = b.items[0].raw[7];
  out[2] = b.t.words[3];
  out[3] = b.t.words[2];
  out[4] = global.words[in[2]];
}

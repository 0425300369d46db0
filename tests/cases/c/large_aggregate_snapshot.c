// expect: 46 2
// Large structs are values too: a swap, and a result assigned over its own argument.
struct block {
  int v[48];
};
struct block blocks[2];
[[gnu::noinline]] struct block reversed(const struct block *from) {
  struct block r;
  for (int i = 0; i < 48; i++)
    r.v[i] = from->v[47 - i];
  return r;
}
[[gnu::noinline]] void swap(struct block *a, struct block *b) {
  struct block t = *a;
  *a = *b;
  *b = t;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  for (int i = 0; i < 48; i++)
    blocks[0].v[i] = in[i];
  blocks[0] = reversed(blocks);
  swap(blocks, blocks + in[0]);
  out[0] = blocks[1].v[in[1]];
  out[1] = blocks[1].v[46];
}

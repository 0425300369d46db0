// expect: 36 4 52
// Large vectors are values: a swap, and a copy onto an overlapping place, read before they write.
typedef int row __attribute__((vector_size(128), aligned(4), may_alias));
int cells[64];
[[gnu::noinline]] void swap(row *a, row *b) {
  row kept = *a;
  *a = *b;
  *b = kept;
}
[[gnu::noinline]] void slide(row *to, const row *from) {
  row kept = *from;
  *to = kept;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  for (int i = 0; i < 64; i++)
    cells[i] = in[i];
  swap((row *)cells, (row *)(cells + 32));
  out[0] = cells[3];
  out[1] = cells[35];
  slide((row *)(cells + in[0]), (row *)cells);
  out[2] = cells[20];
}

// expect: 221 7
// Label differences in a table, a label held in a variable, and a kernel that is also called.
[[gnu::noinline]] static int run(const int *in) {
  static const int offsets[] = {&&zero - &&zero, &&one - &&zero, &&two - &&zero};
  int total = 0, i = 0;
  void *after = in[0] ? &&finish : &&zero;
next:
  if (i == 5)
    goto *after;
  goto *(&&zero + offsets[in[i++] % 3]);
zero:
  total += 1;
  goto next;
one:
  total += 10;
  goto next;
two:
  total += 100;
  goto next;
finish:
  return total;
}
[[clang::device_kernel]] void inner(unsigned long long *out, int v) {
  void *to = v > 2 ? &&big : &&small;
  goto *to;
big:
  *out = 7;
  return;
small:
  *out = 3;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  out[0] = run(in);
  inner(out + 1, in[4]);
}

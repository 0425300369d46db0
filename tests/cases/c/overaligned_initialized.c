// expect: 0 8 9 5
// Variables that are aligned far beyond any type, with initial values that include an address.
alignas(4096) int table[300] = {7, [299] = 9};
alignas(1024) struct {
  int *to, number;
} holder = {&table[299], 5};

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  void *volatile a = table, *volatile b = &holder;
  out[0] = (unsigned long long)a % 4096 + (unsigned long long)b % 1024;
  out[1] = table[0] += in[0];
  out[2] = *holder.to;
  out[3] = holder.number;
}

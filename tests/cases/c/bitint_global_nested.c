// expect: 18446744073709486080 65535 6 18446744073709551424 2 1
// Odd-width integers and bool vectors inside nested globals, beside addresses.
typedef bool b12 __attribute__((ext_vector_type(12)));
int target[2] = {5, 6};
struct inner {
  char c;
  _BitInt(17) a[2];
  int *p;
  __int128 big;
  b12 mask;
};
struct {
  struct inner rows[2];
  unsigned _BitInt(1) flag;
} table = {
    {{1, {-2, 3}, target, 1, {}},
     {2, {-65536, 65535}, target + 1, (__int128)-3 << 70, {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}},
    1};
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  struct inner *row = &table.rows[in[0]];
  out[0] = row->a[0];
  out[1] = row->a[in[0]];
  out[2] = *row->p;
  out[3] = row->big >> 64;
  out[4] = row->mask[11] * 2 + row->mask[in[1]];
  out[5] = table.flag;
}

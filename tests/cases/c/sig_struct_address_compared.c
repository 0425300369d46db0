// expect: 3
// A second kernel compares addresses within a by-value struct, and updates a member atomically.
struct list {
  int count, items[7];
};
[[clang::device_kernel]] void odd(int *p, struct list l) {
  *p = &l.items[p[1]] == p + 2 ? 0 : l.items[*p];
}
[[clang::device_kernel]] void update(int *p, struct list l) {
  *p = __atomic_add_fetch(&l.items[*p], 2, __ATOMIC_RELAXED) + l.items[1];
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) { out[0] = in[2]; }

// expect: 6 4 64
// launch: grid=2 block=32
// A ring of constant globals and a mutable self-pointer are ready for every thread of a launch.
struct node {
  const struct node *next;
  int v;
};
extern const struct node a, b, c;
const struct node a = {&b, 4}, b = {&c, 5}, c = {&a, 6};
struct {
  int items[2];
  int *cursor;
} stack = {{3, 4}, &stack.items[1]};
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  const struct node *p = &a;
  for (int i = 0; i < in[4]; i++)
    p = p->next;
  __atomic_store_n(&out[0], p->v, __ATOMIC_RELAXED);
  __atomic_store_n(&out[1], *stack.cursor, __ATOMIC_RELAXED);
  __atomic_fetch_add(&out[2], p->v == 6, __ATOMIC_RELAXED);
}

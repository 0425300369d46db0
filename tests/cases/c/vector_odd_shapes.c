// expect: 161415 10 9 106
// Vectors of three lanes, of bools, of chars and of 64 lanes go by value and lie in globals.
typedef short s3 __attribute__((ext_vector_type(3)));
typedef bool b5 __attribute__((ext_vector_type(5)));
typedef char c2 __attribute__((ext_vector_type(2)));
typedef _Float16 h3 __attribute__((ext_vector_type(3)));
typedef int i64v __attribute__((ext_vector_type(64)));
s3 rows[2] = {{1, 2, 3}, {4, 5, 6}};
h3 halves[2] = {{1, 2, 3}, {4.5, 5, 6}};
[[gnu::noinline]] s3 turn(s3 v, c2 by) { return v.zxy + by.y; }
[[gnu::noinline]] b5 flip(b5 v) { return ~v; }
[[gnu::noinline]] i64v twice(i64v v) { return v + v; }
[[clang::device_kernel]] void other(int *p, char c, b5 b, s3 s, c2 two, h3 h) {
  *p = c + b[1] + s.z + two.y + h.z;
}
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  s3 t = turn(rows[in[0]], (c2){0, in[9]});
  out[0] = t.x * 10000 + t.y * 100 + t.z;
  b5 f = flip((b5){in[0], 0, 0, in[1], 0});
  out[1] = f[0] + 2 * f[1] + 4 * f[3] + 8 * f[in[3]];
  out[2] = (float)halves[in[0]].x * 2;
  i64v big = in[2];
  big[in[40]] = 50;
  out[3] = twice(big)[in[40]] + twice(big)[3];
}

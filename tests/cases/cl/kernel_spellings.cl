// The keyword in each place, on a prototype, and a kernel that another calls with a struct.
// kernels: test a b c d
// expect: 1 2 3 46
typedef struct {
  char tag;
  float3 v;
  long n;
} wide;

kernel void a(global ulong *out);
void kernel b(global ulong *out) { out[1] = 2; }
__kernel __attribute__((vec_type_hint(float4), work_group_size_hint(1, 1, 1))) void
c(global ulong *out, local int *scratch) {
  *scratch = 3;
  out[2] = *scratch;
}
__attribute__((device_kernel)) void d(global ulong *out, wide w, short2 pair) {
  out[3] = w.tag + w.v.z + w.n + pair.y;
}
kernel void a(global ulong *out) { out[0] = 1; }

kernel void test(global ulong *out, global const int *in) {
  local int scratch;
  a(out);
  b(out);
  c(out, &scratch);
  d(out, (wide){1, (float3)(in[0], 4, 5), 10}, (short2)(20, 30));
}

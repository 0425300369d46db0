// Literals, swizzles, operators, shifts that wrap, and as_ in both widths.
// expect: 4321 14 1065353216 2 3 67305985 21 18446744073709551615
kernel void test(global ulong *out, global const int *in) {
  int4 v = vload4(0, in);
  int8 w = (int8)(v.wzyx, v.lo, 9, in[9]);
  out[0] = w.s0 * 1000 + w.s1 * 100 + w.s2 * 10 + w.s3;
  w.odd = v;
  out[1] = w.hi.even.y + w.s7 + w.s1;
  out[2] = as_uint((float)in[0]);
  out[3] = in[0] << (in[31] + 1);
  out[4] = (v > 2 ? v : -v).z;
  out[5] = as_int(convert_uchar4(v));
  float3 p = vload3(0, (float[]){in[0], 2, 4}) * 3;
  out[6] = p.x + p.y + p.z;
  out[7] = (v == v.xzzz).x;
}

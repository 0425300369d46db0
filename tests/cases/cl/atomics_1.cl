// OpenCL 1's atomics, on global and local memory, in OpenCL C 1.2.
// flags: -cl-std=CL1.2
// launch: block=16
// expect: 136 84 2 16 31 16 1360 4294967297
kernel void test(global ulong *out, global const int *in) {
  volatile local int least, down, odd;
  local uint most, bits, mask;
  local float real;
  int v = in[get_local_id(0)];
  least = down = 100, most = bits = odd = 0, mask = 255, real = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add((global int *)out, v);
  atomic_dec(&down);
  atomic_min(&least, -v);
  atom_max(&most, (uint)v);
  atomic_or(&bits, (uint)v);
  atomic_and(&mask, ~(uint)v);
  atomic_xor(&odd, v);
  atomic_xchg(&real, 2.5f);
  for (ulong seen = 0, old; (old = atom_cmpxchg(out + 6, seen, seen + 10 * v)) != seen;)
    seen = old;
  atom_max(out + 7, (1UL << 32) + (v == 3));
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (v > 1)
    return;
  out[1] = atomic_sub(&down, 4);
  out[2] = atomic_xchg(&real, 0.0f) + (least + 16) + (down - 80);
  out[3] = most;
  out[4] = bits + (mask - 224);
  out[5] = odd;
}

// launch: block=5,3
// expect: 1800 680 560 13 105 15 45 2147483647
kernel void test(global ulong *out, global const int *in) {
  int v = in[get_local_linear_id()];
  atom_add(out, (ulong)work_group_reduce_add(v));
  atom_add(out + 1, (ulong)work_group_scan_inclusive_add((float)v));
  atom_add(out + 2, work_group_scan_exclusive_add((ulong)v));
  out[3] = work_group_broadcast(v, 2, 2);
  double below = work_group_scan_exclusive_max((double)v);
  atom_add(out + 4, below == -INFINITY ? 0UL : (ulong)below);
  out[5] = -work_group_reduce_min(-(long)v);
  atom_add(out + 6,
           (ulong)(work_group_all(v) + 2 * work_group_any(v == 9) + work_group_all(v - 4)));
  atom_max(out + 7, (ulong)work_group_scan_exclusive_min(v));
}

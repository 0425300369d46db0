// Every work-item function, in three dimensions and beyond them.
// launch: grid=2,3,2 block=4,2,2
// expect: 192 18336 2300 4220 232 864 3 111
kernel void test(global ulong *out, global const int *in) {
  size_t flat = get_global_linear_id();
  atom_inc(&out[0]);
  atom_add(&out[1], flat);
  if (flat != 191)
    return;
  out[2] = get_global_id(0) * 300 + get_global_id(in[0]) * 37 + get_global_id(2) * 5;
  out[3] = get_local_size(0) * 1000 + get_local_size(1) * 100 + get_enqueued_local_size(2) * 10 +
           get_global_offset(0) + get_local_id(in[2]) + get_group_id(3) + get_global_id(in[9]);
  out[4] = get_num_groups(0) * 100 + get_num_groups(1) * 10 + get_num_groups(2);
  out[5] = get_global_size(0) * 100 + get_global_size(1) * 10 + get_global_size(2);
  out[6] = get_work_dim() * get_local_size(3) * get_num_groups(in[4]) * get_global_size(7);
  out[7] = get_local_linear_id() * 6 + get_group_id(1) * 10 + get_local_id(2);
}

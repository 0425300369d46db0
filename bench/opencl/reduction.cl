// samples/reduction.c and reduction_tree.c in OpenCL C. Sub-groups stand for warps.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

static void add_float(global float *sum, float value) {
  for (float seen = *sum;; seen = *sum)
    if (atomic_cmpxchg((volatile global int *)sum, as_int(seen), as_int(seen + value)) ==
        as_int(seen))
      return;
}

static float stride_over(int n, global const float *values) {
  float total = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    total += values[i];
  return total;
}

__attribute__((intel_reqd_sub_group_size(32))) kernel void reduce(int n, global const float *values,
                                                                  global float *sum) {
  local float warp_sums[32];
  int lane = get_sub_group_local_id();

  float total = sub_group_reduce_add(stride_over(n, values));
  if (lane == 0)
    warp_sums[get_sub_group_id()] = total;
  barrier(CLK_LOCAL_MEM_FENCE);

  total = sub_group_reduce_add(lane < get_num_sub_groups() ? warp_sums[lane] : 0);
  if (get_local_id(0) == 0)
    add_float(sum, total);
}

kernel void reduce_tree(int n, global const float *values, global float *sum) {
  local float sums[256];
  int t = get_local_id(0);

  sums[t] = stride_over(n, values);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    if (t < step)
      sums[t] += sums[t + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0)
    add_float(sum, sums[0]);
}

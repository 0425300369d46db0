// OpenCL 2's atomics.
// flags: -cl-std=CL2.0
// launch: block=16
// expect: 136 16 1 68 5 9
global atomic_int total = ATOMIC_VAR_INIT(0);

kernel void test(global ulong *out, global const int *in) {
  local atomic_uint most;
  local atomic_float real;
  local atomic_flag taken;
  int v = in[get_local_id(0)];
  if (v == 1) {
    atomic_init(&most, 0);
    atomic_store(&real, 0.0f);
    atomic_flag_clear_explicit(&taken, memory_order_release, memory_scope_work_group);
  }
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add_explicit(&total, v, memory_order_relaxed);
  atomic_fetch_max(&most, (uint)v);
  if (!atomic_flag_test_and_set(&taken))
    atomic_fetch_add_explicit((global atomic_ulong *)out + 2, 1UL, memory_order_acq_rel,
                              memory_scope_device);
  float seen = atomic_load_explicit(&real, memory_order_relaxed);
  while (!atomic_compare_exchange_weak_explicit(&real, &seen, seen + v / 2.0f, memory_order_acq_rel,
                                                memory_order_relaxed))
    ;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  if (v > 1)
    return;
  out[0] = atomic_exchange(&total, 5);
  out[1] = atomic_load(&most);
  out[3] = atomic_load(&real);
  int expected = 4;
  atomic_compare_exchange_strong(&total, &expected, 8);
  out[4] = expected;
  atomic_compare_exchange_strong(&total, &expected, 9);
  out[5] = atomic_load(&total);
}

// launch: block=3,2
// expect: 55 10 3 0 6 0 9
kernel void test(global long *out, global const int *in) {
  local int tile[10];
  local int2 pairs[3];
  local long results[3];
  event_t events[2];
  prefetch(in, 64);
  events[0] = async_work_group_copy(tile, in, 10, 0);
  events[1] = async_work_group_strided_copy(pairs, (global const int2 *)in, 3, 2, events[0]);
  wait_group_events(2, events);
  if (get_local_linear_id() == 5) {
    for (int i = 0; i < 10; i++)
      out[0] += tile[i];
    out[1] = pairs[2].y;
    for (int i = 0; i < 3; i++)
      results[i] = 3 * tile[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t done = async_work_group_strided_copy(out + 2, results, 3, 2, 0);
  wait_group_events(1, &done);
}

// Valid in OpenCL C 1.2, the drivers' default, and not in later versions.
// expect: 9
typedef int atomic_int;

void add(__private int *to, atomic_int memory_order) { *to += memory_order; }
void add_through(int *to, int pipe) { add(to, pipe); }

kernel void test(global ulong *out, global const int *in) {
  int sum = in[3];
  add_through(&sum, in[4]);
  *out = sum;
}

// Each address space, as a variable, through pointers and through a generic pointer.
// launch: block=8
// expect: 36 30 104 77 15 1 7
constant int primes[] = {2, 3, 5, 7, 13};
constant char *constant words[] = {"ah", "oh"};
global int counter = 70;

typedef struct {
  local int *shared;
  constant int *table;
  int *anywhere;
} places;

__attribute__((noinline)) int sum(const int *p, int n) { return n ? *p + p[n - 1] : 0; }
__attribute__((noinline)) int first(private int *p) { return *p; }
__attribute__((overloadable)) int kind(global int *p) { return 1; }
__attribute__((overloadable)) int kind(local int *p) { return 2; }
__attribute__((overloadable)) int kind(constant int *p) { return 4; }

__kernel void test(__global ulong *out, __constant int *in) {
  __local int tile[8];
  local int total;
  constant int own[] = {10, 20};
  int mine[2] = {in[1], in[2]};
  tile[get_local_id(0)] = in[get_local_id(0)];
  if (!get_local_id(0))
    total = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&total, tile[7 - get_local_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0))
    return;
  places at = {&total, primes, in[0] ? (int *)tile : (int *)mine};
  local int *none = in[0] ? 0 : tile;
  out[0] = *at.shared;
  for (int i = 0; i < in[4]; i++)
    out[1] += at.table[i];
  out[2] = words[in[0]][1];
  counter += sum(mine, 2) + first(mine);
  out[3] = counter;
  out[4] = sum(at.anywhere, 4) + own[in[0] - 1];
  out[5] = !none;
  out[6] = kind(&counter) + kind(tile) + kind(primes);
}

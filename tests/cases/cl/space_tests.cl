// expect: 1 2 4
// may-refuse: spirv
__attribute__((noinline)) int space_of(int *p) {
  return (to_global(p) != NULL) + 2 * (to_local(p) != NULL) + 4 * (to_private(p) != NULL);
}

kernel void test(global ulong *out, global int *in) {
  local int shared;
  int own = 0;
  out[0] = space_of(in);
  out[1] = space_of(&shared);
  out[2] = space_of(&own);
}

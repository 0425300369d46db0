// launch: block=4,2
// expect: 8
// ptx-has: \.reqntid 4, 2, 1
kernel __attribute__((reqd_work_group_size(4, 2, 1))) void test(global ulong *out,
                                                                global const int *in) {
  atom_inc(out);
}

// expect: 128 64
// launch: grid=2 block=32
// may-refuse: amdgpu spirv cpu
// Many threads update one 16-byte atomic, and the last to finish reads it.
_Atomic unsigned __int128 total;
_Atomic int finished;
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) {
  total += (unsigned __int128)in[0] << 64 | in[1];
  if (++finished < 64)
    return;
  unsigned __int128 sum = total;
  out[0] = sum;
  out[1] = sum >> 64;
}

// expect: 3
// may-refuse: amdgpu spirv cpu
// ptx-has: \.version 8\.1
// Parameters over 4 KiB are possible from PTX 8.1 on.
struct big {
  int v[2000];
};
[[clang::device_kernel]] void odd(int *p, struct big b) { *p = b.v[*p]; }
[[clang::device_kernel]] void test(unsigned long long *out, const int *in) { out[0] = in[2]; }

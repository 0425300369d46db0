// A program's own functions and macros may have the names that the builtins are made of.
// expect: 7 3 100 2 5
#define T 1
#define R (
#define LANES "x"
#define a0 +
#ifdef __CUDA_ARCH__
#error "a header shared with CUDA would take the wrong branch"
#endif

float erff(float x) { return 7 + erf(x); }
float expf(float x) { return 2 + exp(x); }
int clamp(int x) { return 100; }
inline int twice(int x) { return 2 * x; }
__attribute__((overloadable)) int strlen(float2 v) { return length(v); }

kernel void test(global ulong *out, global const int *in) {
  out[0] = erff(in[0] - 1);
  out[1] = expf(in[0] - 1);
  out[2] = clamp(1);
  out[3] = twice(in[0]);
  out[4] = strlen((float2)(in[2], in[3]));
}

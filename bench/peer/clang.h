/* The least that Clang's CUDA mode needs to compile a CUDA C kernel without the toolkit's headers,
 * so that the Clang baseline is timed at its fastest. Add what a new benchmark kernel uses. */
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define PEER static __device__ __forceinline__

#define UNARY(type, name)                                                                          \
  extern "C" __device__ type __nv_##name(type);                                                    \
  PEER type name(type x) { return __nv_##name(x); }
#define BINARY(type, name)                                                                         \
  extern "C" __device__ type __nv_##name(type, type);                                              \
  PEER type name(type x, type y) { return __nv_##name(x, y); }
UNARY(float, expf);
UNARY(float, logf);
UNARY(float, tanhf);
UNARY(float, erff);
UNARY(float, sinf);
UNARY(float, cosf);
UNARY(float, sqrtf);
UNARY(float, rsqrtf);
UNARY(float, fabsf);
UNARY(double, exp);
UNARY(double, log);
UNARY(double, sqrt);
BINARY(float, fmaxf);
BINARY(float, fminf);
BINARY(float, powf);

PEER float __shfl_xor_sync(unsigned mask, float value, int lanes) {
  return __nvvm_shfl_sync_bfly_f32(mask, value, lanes, 31);
}
PEER float __shfl_down_sync(unsigned mask, float value, int lanes) {
  return __nvvm_shfl_sync_down_f32(mask, value, lanes, 31);
}
PEER unsigned atomicAdd(unsigned *cell, unsigned value) {
  return __nvvm_atom_add_gen_i((int *)cell, value);
}
PEER float atomicAdd(float *cell, float value) { return __nvvm_atom_add_gen_f(cell, value); }
PEER int min(int a, int b) { return a < b ? a : b; }
PEER int max(int a, int b) { return a > b ? a : b; }
PEER int __popc(unsigned x) { return __builtin_popcount(x); }
PEER unsigned __ballot_sync(unsigned mask, int p) { return __nvvm_vote_ballot_sync(mask, p); }
PEER int __shfl_up_sync(unsigned mask, int value, int lanes) {
  return __nvvm_shfl_sync_up_i32(mask, value, lanes, 0);
}
PEER unsigned atomicCAS(unsigned *cell, unsigned old, unsigned value) {
  return __nvvm_atom_cas_gen_i((int *)cell, old, value);
}

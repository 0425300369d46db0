// What AMDGPU's intrinsics do, for replaying its IR on the cpu device. WAVE is 32 or 64. The other
// half of a wave of 64 answers with noise, on which no 32-lane operation may depend.
#include <devk/cuda.h>
#include <gpuintrin.h>

#define MODEL [[gnu::always_inline]]
#define AXIS(axis)                                                                                 \
  MODEL unsigned model_workitem_id_##axis(void) { return threadIdx.axis; }                         \
  MODEL unsigned model_workgroup_id_##axis(void) { return blockIdx.axis; }
AXIS(x)
AXIS(y)
AXIS(z)

constexpr unsigned NOISE = 0xa5c3965a;

MODEL static unsigned lane(void) {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % WAVE;
}

// The hidden arguments of code object version 5 and later.
MODEL void __gpu_constant *model_implicitarg_ptr(void) {
  static struct {
    unsigned counts[3];
    unsigned short sizes[3], remainders[3];
  } hidden;
  hidden.counts[0] = gridDim.x, hidden.counts[1] = gridDim.y, hidden.counts[2] = gridDim.z;
  hidden.sizes[0] = blockDim.x, hidden.sizes[1] = blockDim.y, hidden.sizes[2] = blockDim.z;
  return (void __gpu_constant *)&hidden;
}

MODEL void model_s_barrier(void) { __syncthreads(); }
MODEL void model_wave_barrier(void) { __syncwarp(__activemask()); }
MODEL unsigned model_wavefrontsize(void) { return WAVE; }
MODEL bool model_is_shared(void *p) { return __gpu_is_ptr_local(p); }
MODEL bool model_is_private(void *p) { return __gpu_is_ptr_private(p); }

MODEL unsigned model_mbcnt_lo(unsigned mask, unsigned base) {
  return base + __popc(mask & ((1ULL << lane()) - 1));
}

MODEL unsigned model_mbcnt_hi(unsigned mask, unsigned base) {
  return base + __popc(mask & ((1ULL << lane()) - 1) >> 32);
}

MODEL unsigned model_ballot_i32(bool vote) { return __ballot_sync(__activemask(), vote); }

MODEL uint64_t model_ballot_i64(bool vote) {
  uint64_t own = model_ballot_i32(vote), other = WAVE == 64 ? NOISE : 0;
  return lane() < 32 ? other << 32 | own : own << 32 | other;
}

// A lane that is not running supplies 0.
MODEL unsigned model_ds_bpermute(unsigned address, unsigned value) {
  unsigned source = address / 4 % WAVE, active = __activemask();
  unsigned read = __shfl_sync(active, value, source);
  return (source ^ lane()) & 32 ? NOISE : active >> source % 32 & 1 ? read : 0;
}

static float flushed(float x) { return fabsf(x) < 0x1p-126F ? x * 0 : x; }
float model_exp2_f32(float x) { return flushed(exp2(flushed(x))); }
float model_rcp_f32(float x) { return flushed(1 / flushed(x)); }

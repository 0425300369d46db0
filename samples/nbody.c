// The gravitational acceleration of each of n bodies, given as position and mass (w).
// Launch a thread per body, with 16 bytes of dynamic shared memory per thread.
#include <devk/cuda.h>

__device__ __forceinline__ float3 add_pull(float3 sum, float4 body, float4 other, float softening) {
  float3 d = make_float3(other.x - body.x, other.y - body.y, other.z - body.z);
  float inverse = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + softening * softening);
  float strength = other.w * inverse * inverse * inverse;
  return make_float3(sum.x + d.x * strength, sum.y + d.y * strength, sum.z + d.z * strength);
}

__global__ void nbody(int n, float softening, const float4 *bodies, float3 *accelerations) {
  extern __shared__ float4 tile[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 body = bodies[min(i, n - 1)];

  float3 sum = make_float3(0, 0, 0);
  for (int start = 0; start < n; start += blockDim.x) {
    int count = min(n - start, blockDim.x);
    if (threadIdx.x < count)
      tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < count; j++)
      sum = add_pull(sum, body, tile[j], softening);
    __syncthreads();
  }
  if (i < n)
    accelerations[i] = sum;
}

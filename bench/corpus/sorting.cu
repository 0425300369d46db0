// Sorting, searching and scanning.

// launch: 1 64 | u64
extern "C" __global__ void bitonic(unsigned *keys) {
  __shared__ unsigned cell[1024];
  unsigned t = threadIdx.x;
  cell[t] = keys[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  for (unsigned size = 2; size <= blockDim.x; size *= 2)
    for (unsigned stride = size / 2; stride; stride /= 2) {
      unsigned other = t ^ stride;
      if (other > t && (cell[t] > cell[other]) == !(t & size)) {
        unsigned kept = cell[t];
        cell[t] = cell[other];
        cell[other] = kept;
      }
      __syncthreads();
    }
  keys[blockIdx.x * blockDim.x + threadIdx.x] = cell[t];
}

// launch: 1 64 | u512 i256<1 8 512
extern "C" __global__ void radix_count(const unsigned *keys, unsigned *counts, int shift, int n) {
  __shared__ unsigned local[256];
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    local[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&local[keys[i] >> shift & 255], 1u);
  __syncthreads();
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    atomicAdd(&counts[i], local[i]);
}

// launch: 1 128 | i128<9
extern "C" __global__ void scan(int *values) {
  __shared__ int totals[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32,
      v = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int step = 1; step < 32; step *= 2) {
    int other = __shfl_up_sync(~0u, v, step);
    if (lane >= step)
      v += other;
  }
  if (lane == 31)
    totals[warp] = v;
  __syncthreads();
  for (int i = 0; i < warp; i++)
    v += totals[i];
  values[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

// launch: 1 64 | f256 256 f64 i64<1
extern "C" __global__ void lower_bound(const float *sorted, int n, const float *queries,
                                       int *places) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < queries[i])
      low = middle + 1;
    else
      high = middle;
  }
  places[i] = low;
}

// launch: 1 32 | f288 f32
extern "C" __global__ void median_of_nine(const float *in, float *out) {
  float v[9];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 9; k++)
    v[k] = in[9 * i + k];
  for (int a = 0; a < 5; a++)
    for (int b = a + 1; b < 9; b++) {
      float low = fminf(v[a], v[b]);
      v[b] = fmaxf(v[a], v[b]);
      v[a] = low;
    }
  out[i] = v[4];
}

// launch: 1 32 | f32 f32 i1<1
extern "C" __global__ void keep_positive(const float *in, float *out, unsigned *count) {
  float v = in[blockIdx.x * blockDim.x + threadIdx.x];
  unsigned votes = __ballot_sync(~0u, v > 0), lane = threadIdx.x % 32;
  if (v > 0)
    out[blockIdx.x * 32 + __popc(votes & ((1u << lane) - 1))] = v;
  if (lane == 0)
    atomicAdd(count, (unsigned)__popc(votes));
}

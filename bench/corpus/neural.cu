// Layers of a transformer.
static __device__ float warp_sum(float v) {
  for (int lanes = 16; lanes; lanes /= 2)
    v += __shfl_xor_sync(~0u, v, lanes);
  return v;
}
static __device__ float warp_max(float v) {
  for (int lanes = 16; lanes; lanes /= 2)
    v = fmaxf(v, __shfl_xor_sync(~0u, v, lanes));
  return v;
}

// launch: 2 32 | f512 f512 256
extern "C" __global__ void softmax(const float *__restrict__ x, float *__restrict__ y, int width) {
  x += blockIdx.x * width;
  y += blockIdx.x * width;
  float top = -1e30f, sum = 0;
  for (int i = threadIdx.x; i < width; i += 32)
    top = fmaxf(top, x[i]);
  top = warp_max(top);
  for (int i = threadIdx.x; i < width; i += 32)
    sum += expf(x[i] - top);
  sum = 1 / warp_sum(sum);
  for (int i = threadIdx.x; i < width; i += 32)
    y[i] = expf(x[i] - top) * sum;
}

// launch: 2 32 | f512 f256 f256 f512 256
extern "C" __global__ void layer_norm(const float *x, const float *gain, const float *bias,
                                      float *y, int width) {
  const float *row = x + blockIdx.x * width;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < width; i += 32) {
    sum += row[i];
    squares += row[i] * row[i];
  }
  float mean = warp_sum(sum) / width;
  float scale = rsqrtf(warp_sum(squares) / width - mean * mean + 1e-5f);
  for (int i = threadIdx.x; i < width; i += 32)
    y[blockIdx.x * width + i] = (row[i] - mean) * scale * gain[i] + bias[i];
}

// launch: 2 64 | f128 f128 128
extern "C" __global__ void gelu(const float *x, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = 0.5f * x[i] * (1 + tanhf(0.7978845608f * (x[i] + 0.044715f * x[i] * x[i] * x[i])));
}

// launch: 1 16,16 | f512 f512 f256 16 32
extern "C" __global__ void matmul(const float *a, const float *b, float *c, int n, int k) {
  __shared__ float left[16][16], right[16][16];
  int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  float sum = 0;
  for (int start = 0; start < k; start += 16) {
    left[threadIdx.y][threadIdx.x] = a[row * k + start + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column];
    __syncthreads();
    for (int i = 0; i < 16; i++)
      sum += left[threadIdx.y][i] * right[i][threadIdx.x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

// launch: 2 64 | f256 64 128
extern "C" __global__ void rotary(float *x, int half, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float angle = (i / half) * expf(-9.21034f * (i % half) / half), s = sinf(angle), c = cosf(angle);
  float a = x[2 * i], b = x[2 * i + 1];
  x[2 * i] = a * c - b * s;
  x[2 * i + 1] = a * s + b * c;
}

// launch: 2 64 | f128 f128 f128 p128 0.01 128
extern "C" __global__ void adam(float *w, const float *g, float *m, float *v, float rate, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  m[i] = 0.9f * m[i] + 0.1f * g[i];
  v[i] = 0.999f * v[i] + 0.001f * g[i] * g[i];
  w[i] -= rate * m[i] / (sqrtf(v[i]) + 1e-8f);
}

// launch: 1 64 | p1024 i64<16 f1 16 64
extern "C" __global__ void cross_entropy(const float *p, const int *label, float *loss, int classes,
                                         int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = warp_sum(i < n ? -logf(p[i * classes + label[i]]) : 0);
  if (threadIdx.x % 32 == 0)
    atomicAdd(loss, sum);
}

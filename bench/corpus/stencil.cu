// Filters and finite differences.
__constant__ float taps[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};

// launch: 1 16,8 | f256 f256 16 8
extern "C" __global__ void jacobi(const float *__restrict__ in, float *__restrict__ out, int width,
                                  int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
    return;
  int i = y * width + x;
  out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
}

// launch: 1 16,8 | f128 f128 16 8
extern "C" __global__ void blur(const float *in, float *out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += taps[3 * dy + dx + 4] *
             in[min(max(y + dy, 0), height - 1) * width + min(max(x + dx, 0), width - 1)];
  out[y * width + x] = sum / 16;
}

// launch: 1 8,8 | d1600 d1600 10 16 0.1
extern "C" __global__ void heat_3d(const double *__restrict__ in, double *__restrict__ out,
                                   int side, int depth, double rate) {
  int plane = side * side, i = plane + (threadIdx.y + 1) * side + threadIdx.x + 1;
  double below = in[i - plane], here = in[i];
  for (int z = 1; z < depth - 1; z++, i += plane) {
    double above = in[i + plane];
    out[i] = here + rate * (below + above + in[i - 1] + in[i + 1] + in[i - side] + in[i + side] -
                            6 * here);
    below = here;
    here = above;
  }
}

// launch: 1 64 | f128 f32 f64 21 64
extern "C" __global__ void fir(const float *signal, const float *weights, float *out, int count,
                               int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float sum = 0;
  for (int k = 0; k < count; k++)
    sum += weights[k] * signal[i + k];
  out[i] = sum;
}

// launch: 1 32,8 | f1024 f1024 32
extern "C" __global__ void transpose(const float *in, float *out, int n) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32, y = blockIdx.y * 32;
  for (int j = 0; j < 32; j += 8)
    tile[threadIdx.y + j][threadIdx.x] = in[(y + threadIdx.y + j) * n + x + threadIdx.x];
  __syncthreads();
  for (int j = 0; j < 32; j += 8)
    out[(x + threadIdx.y + j) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y + j];
}

// launch: 1 14,6 | b128 b128 16
extern "C" __global__ void sobel(const unsigned char *in, unsigned char *out, int width) {
  const unsigned char *p = in + (threadIdx.y + 1) * width + threadIdx.x + 1;
  int gx = p[1 - width] + 2 * p[1] + p[1 + width] - p[-1 - width] - 2 * p[-1] - p[width - 1];
  int gy =
      p[width - 1] + 2 * p[width] + p[width + 1] - p[-1 - width] - 2 * p[-width] - p[1 - width];
  out[p - in] = min((int)sqrtf(gx * gx + gy * gy), 255);
}

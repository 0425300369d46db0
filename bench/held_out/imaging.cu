// Image processing and sparse algebra.

// launch: 1 64 | b192 b64 0.45
extern "C" __global__ void gray_gamma(const unsigned char *rgb, unsigned char *gray, float gamma) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float light = (0.299f * rgb[3 * i] + 0.587f * rgb[3 * i + 1] + 0.114f * rgb[3 * i + 2]) / 255;
  gray[i] = 255 * powf(light, gamma);
}

// launch: 1 8,8 | f256 f64 16 16 1.7
extern "C" __global__ void resize(const float *in, float *out, int width, int height, float scale) {
  float u = threadIdx.x * scale, v = threadIdx.y * scale;
  int x = u, y = v, right = min(x + 1, width - 1), down = min(y + 1, height - 1);
  float top = in[y * width + x] + (u - x) * (in[y * width + right] - in[y * width + x]);
  float bottom = in[down * width + x] + (u - x) * (in[down * width + right] - in[down * width + x]);
  out[threadIdx.y * blockDim.x + threadIdx.x] = top + (v - y) * (bottom - top);
}

// launch: 1 8,4 | f256 f256 16 2 0.5
extern "C" __global__ void bilateral(const float *in, float *out, int width, int radius,
                                     float sigma) {
  int center = (threadIdx.y + radius) * width + threadIdx.x + radius;
  float sum = 0, total = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++) {
      float v = in[center + dy * width + dx], gap = v - in[center];
      float weight = expf(-(dx * dx + dy * dy) * 0.1f - gap * gap / sigma);
      sum += weight * v;
      total += weight;
    }
  out[center] = sum / total;
}

// launch: 1 64 | i512<64 f512 f64 f64 8 64
extern "C" __global__ void sparse_product(const int *__restrict__ columns,
                                          const float *__restrict__ values,
                                          const float *__restrict__ x, float *__restrict__ y,
                                          int per_row, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows)
    return;
  float sum = 0;
  for (int k = 0; k < per_row; k++)
    sum += values[k * rows + row] * x[columns[k * rows + row]];
  y[row] = sum;
}

// launch: 1 32 | f192 f30 i32<1 5 6
extern "C" __global__ void nearest_center(const float *points, const float *centers, int *labels,
                                          int count, int dimensions) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, best = 0;
  float least = 1e30f;
  for (int c = 0; c < count; c++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float gap = points[i * dimensions + d] - centers[c * dimensions + d];
      distance += gap * gap;
    }
    if (distance < least) {
      least = distance;
      best = c;
    }
  }
  labels[i] = best;
}

// launch: 1 64 | f512 f512 f1 512
extern "C" __global__ void dot(const float *a, const float *b, float *result, int n) {
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += a[i] * b[i];
  for (int lanes = 16; lanes; lanes /= 2)
    sum += __shfl_down_sync(~0u, sum, lanes);
  if (threadIdx.x % 32 == 0)
    atomicAdd(result, sum);
}

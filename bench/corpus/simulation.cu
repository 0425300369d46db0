// Particles, fields and random walks.
typedef struct {
  float x, y, z, mass;
} body;
typedef struct {
  float low[3], high[3], bounce, dt;
} box;

static __device__ float uniform(unsigned *state) {
  *state = *state * 1664525u + 1013904223u;
  return ((*state >> 8) + 1) * (1.0f / 16777216);
}
static __device__ float normal_cdf(float x) { return 0.5f * (1 + erff(x * 0.70710678f)); }

// launch: 1 32 | f128 f96 32
extern "C" __global__ void gravity(const body *bodies, float *force, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  body me = bodies[i];
  float fx = 0, fy = 0, fz = 0;
  for (int j = 0; j < n; j++) {
    float dx = bodies[j].x - me.x, dy = bodies[j].y - me.y, dz = bodies[j].z - me.z;
    float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f),
          pull = bodies[j].mass * inverse * inverse * inverse;
    fx += dx * pull;
    fy += dy * pull;
    fz += dz * pull;
  }
  force[3 * i] = fx;
  force[3 * i + 1] = fy;
  force[3 * i + 2] = fz;
}

// launch: 1 64 | f192 f192 s8
extern "C" __global__ void move_in_box(float *position, float *velocity, box walls) {
  int i = 3 * (blockIdx.x * blockDim.x + threadIdx.x);
  for (int axis = 0; axis < 3; axis++) {
    float p = position[i + axis] + velocity[i + axis] * walls.dt;
    if (p < walls.low[axis] || p > walls.high[axis])
      velocity[i + axis] *= -walls.bounce;
    position[i + axis] = fminf(fmaxf(p, walls.low[axis]), walls.high[axis]);
  }
}

// launch: 1 64 | p64 p64 p64 f64 0.02 0.3
extern "C" __global__ void option_price(const float *spot, const float *strike, const float *years,
                                        float *price, float rate, float sigma) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float spread = sigma * sqrtf(years[i]);
  float d = (logf(spot[i] / strike[i]) + (rate + 0.5f * sigma * sigma) * years[i]) / spread;
  price[i] = spot[i] * normal_cdf(d) - strike[i] * expf(-rate * years[i]) * normal_cdf(d - spread);
}

// launch: 1 32 | f32 12
extern "C" __global__ void random_walk(float *end, int steps) {
  unsigned state = blockIdx.x * blockDim.x + threadIdx.x;
  float x = 0;
  for (int i = 0; i < steps; i++) {
    float radius = sqrtf(-2 * logf(uniform(&state)));
    x += radius * cosf(6.2831853f * uniform(&state));
  }
  end[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

// launch: 1 8,8 | i64<1 8 0.3 40
extern "C" __global__ void mandelbrot(int *escape, int width, float step, int limit) {
  float cx = -2 + step * threadIdx.x, cy = -1.2f + step * threadIdx.y, x = 0, y = 0;
  int i = 0;
  for (; i < limit && x * x + y * y < 4; i++) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  escape[threadIdx.y * width + threadIdx.x] = i;
}

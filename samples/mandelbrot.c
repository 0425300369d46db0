// The Mandelbrot set, in C's own complex arithmetic: the steps until each pixel escapes.
// Launch a two-dimensional grid that covers the image.
#include <complex.h>
#include <devk/cuda.h>

__global__ void mandelbrot(int width, int height, int limit, int *steps) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  double complex c = CMPLX(3.0 * x / width - 2, 2.0 * y / height - 1), z = 0;
  int step = 0;
  for (; step < limit && creal(z) * creal(z) + cimag(z) * cimag(z) <= 4; step++)
    z = z * z + c;
  steps[y * width + x] = step;
}

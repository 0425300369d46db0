// samples/mandelbrot.c uses C's complex numbers, which nvcc lacks. This has libcu++'s.
#include <cuda/std/complex>

extern "C" __global__ void mandelbrot(int width, int height, int limit, int *steps) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  cuda::std::complex<double> c(3.0 * x / width - 2, 2.0 * y / height - 1), z = 0;
  int step = 0;
  for (; step < limit && z.real() * z.real() + z.imag() * z.imag() <= 4; step++)
    z = z * z + c;
  steps[y * width + x] = step;
}

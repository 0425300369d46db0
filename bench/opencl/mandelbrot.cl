// samples/mandelbrot.c in OpenCL C, which has no complex numbers and so no test for infinite parts.
kernel void mandelbrot(int width, int height, int limit, global int *steps) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height)
    return;
  double c_real = 3.0 * x / width - 2, c_imaginary = 2.0 * y / height - 1, real = 0, imaginary = 0;
  int step = 0;
  for (; step < limit && real * real + imaginary * imaginary <= 4; step++) {
    double next = real * real - imaginary * imaginary + c_real;
    imaginary = 2 * real * imaginary + c_imaginary;
    real = next;
  }
  steps[y * width + x] = step;
}

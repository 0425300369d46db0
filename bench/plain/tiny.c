[[clang::device_kernel]] void scale(float *x, float a, int i) { x[i] *= a; }

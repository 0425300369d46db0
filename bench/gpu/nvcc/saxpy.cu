// samples/saxpy.c uses <gpuintrin.h>, which nvcc lacks.
#include "../../corpus/tiny.cu"

/* CUDA sources include this by habit. */
#include <devk/cuda.h>

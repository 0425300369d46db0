/* CUDA sources include this by habit. It has the device side only. */
#include <devk/cuda.h>

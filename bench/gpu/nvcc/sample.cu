// Any other sample as it is, with C's names for its kernels.
#include <cuda_fp16.h>
extern "C" {
#include SAMPLE
}

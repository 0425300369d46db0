// Hashes records with xxHash, an unmodified C library (Debian's libxxhash-dev).
// Compile with -idirafter /usr/include, and launch a thread per record.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <devk/cuda.h>

__global__ void hash(int count, int size, const unsigned char *records,
                     unsigned long long *hashes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    hashes[i] = XXH64(records + (size_t)i * size, size, 0);
}

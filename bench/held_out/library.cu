// An unmodified C library: xxHash, from Debian's libxxhash-dev.
#include "../peer/device_xxhash.h"

// launch: 1 32 | b2464 u32 77
extern "C" __global__ void hash_32(const unsigned char *text, unsigned *hashes, int length) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  hashes[i] = XXH32(text + i * length, length, 0);
}

// launch: 1 32 | b2464 u64 77
extern "C" __global__ void hash_64(const unsigned char *text, XXH64_hash_t *hashes, int length) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  hashes[i] = XXH64(text + i * length, length, 0);
}

// launch: 1 32 | b9600 u64 300
extern "C" __global__ void hash_3(const unsigned char *text, XXH64_hash_t *hashes, int length) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  hashes[i] = XXH3_64bits(text + i * length, length);
}

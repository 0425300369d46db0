// Hashes, checksums and a hash table.
static __device__ unsigned rotate(unsigned x, int n) { return x << n | x >> (32 - n); }
static __device__ unsigned long long mix(unsigned long long x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ull;
  x = (x ^ x >> 27) * 0x94d049bb133111ebull;
  return x ^ x >> 31;
}
static __device__ void quarter(unsigned *s, int a, int b, int c, int d) {
  s[a] += s[b];
  s[d] = rotate(s[d] ^ s[a], 16);
  s[c] += s[d];
  s[b] = rotate(s[b] ^ s[c], 12);
  s[a] += s[b];
  s[d] = rotate(s[d] ^ s[a], 8);
  s[c] += s[d];
  s[b] = rotate(s[b] ^ s[c], 7);
}

// launch: 1 32 | u16 u512
extern "C" __global__ void chacha(const unsigned *key, unsigned *stream) {
  unsigned s[16], i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 16; k++)
    s[k] = key[k] + (k == 12 ? i : 0);
  for (int round = 0; round < 10; round++) {
    for (int k = 0; k < 4; k++)
      quarter(s, k, 4 + k, 8 + k, 12 + k);
    for (int k = 0; k < 4; k++)
      quarter(s, k, 4 + (k + 1) % 4, 8 + (k + 2) % 4, 12 + (k + 3) % 4);
  }
  for (int k = 0; k < 16; k++)
    stream[16 * i + k] = s[k] + key[k];
}

// launch: 1 32 | b1024 u32 27
extern "C" __global__ void crc(const unsigned char *text, unsigned *sums, int length) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, sum = ~0u;
  for (int k = 0; k < length; k++) {
    sum ^= text[i * length + k];
    for (int bit = 0; bit < 8; bit++)
      sum = sum >> 1 ^ (0xedb88320u & -(sum & 1));
  }
  sums[i] = ~sum;
}

// launch: 1 32 | b1024 u64 30
extern "C" __global__ void fnv(const unsigned char *text, unsigned long long *hashes, int length) {
  unsigned long long hash = 0xcbf29ce484222325ull;
  text += (blockIdx.x * blockDim.x + threadIdx.x) * length;
  for (int k = 0; k < length; k++)
    hash = (hash ^ text[k]) * 0x100000001b3ull;
  hashes[blockIdx.x * blockDim.x + threadIdx.x] = hash;
}

// launch: 1 32 | u32 i1021<1 1021
extern "C" __global__ void table_insert(const unsigned *keys, unsigned *table, unsigned size) {
  unsigned key = keys[blockIdx.x * blockDim.x + threadIdx.x];
  for (unsigned slot = mix(key) % size;; slot = slot + 1 == size ? 0 : slot + 1) {
    unsigned found = atomicCAS(&table[slot], 0u, key);
    if (found == 0 || found == key)
      return;
  }
}

// launch: 1 32 | u32 u128 i32<1 4096 5
extern "C" __global__ void bloom_test(const unsigned *keys, const unsigned *bits, int *hits,
                                      unsigned size, int probes) {
  unsigned long long hash = mix(keys[blockIdx.x * blockDim.x + threadIdx.x]);
  int present = 1;
  for (int k = 0; k < probes; k++) {
    unsigned bit = ((unsigned)hash + k * (unsigned)(hash >> 32)) % size;
    present &= bits[bit / 32] >> bit % 32;
  }
  hits[blockIdx.x * blockDim.x + threadIdx.x] = present;
}

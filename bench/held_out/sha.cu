// One large kernel: two blocks of SHA-1, fully unrolled.
static __device__ __forceinline__ unsigned rotate(unsigned x, int n) {
  return x << n | x >> (32 - n);
}

// launch: 1 32 | u1024 u160
extern "C" __global__ void sha1(const unsigned *words, unsigned *digests) {
  unsigned h[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0},
           i = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
  for (int block = 0; block < 2; block++) {
    unsigned w[16], a = h[0], b = h[1], c = h[2], d = h[3], e = h[4];
#pragma unroll
    for (int t = 0; t < 80; t++) {
      w[t % 16] = t < 16
                      ? words[32 * i + 16 * block + t]
                      : rotate(w[(t + 13) % 16] ^ w[(t + 8) % 16] ^ w[(t + 2) % 16] ^ w[t % 16], 1);
      unsigned f = t < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                   : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                   : t < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                            : (b ^ c ^ d) + 0xca62c1d6;
      unsigned next = rotate(a, 5) + f + e + w[t % 16];
      e = d;
      d = c;
      c = rotate(b, 30);
      b = a;
      a = next;
    }
    h[0] += a;
    h[1] += b;
    h[2] += c;
    h[3] += d;
    h[4] += e;
  }
  for (int k = 0; k < 5; k++)
    digests[5 * i + k] = h[k];
}

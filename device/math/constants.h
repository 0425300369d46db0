/* Written by tests/device/fit_constants.py. Terms start at the constant one. */
#pragma once

#if REAL_BITS == 32
constexpr real PI = 0x1.921fb6p+1F, PI_LOW = -0x1.777a5cp-24F;
constexpr real LN2 = 0x1.62e43p-1F, LN2_LOW = -0x1.05c61p-29F;
constexpr real LN10 = 0x1.26bb1cp+1F, LN10_LOW = -0x1.12aabap-25F;
constexpr real LOG2_E = 0x1.715476p+0F, LOG2_E_LOW = 0x1.4ae0cp-26F;
constexpr real LOG10_E = 0x1.bcb7b2p-2F, LOG10_E_LOW = -0x1.5b235ep-27F;
constexpr real SQRT_HALF = 0x1.6a09e6p-1F, SQRT_HALF_LOW = 0x1.9fcef4p-27F;
constexpr real TWELFTH = 0x1.555556p-4F, TWELFTH_LOW = -0x1.555556p-29F;
constexpr real LOG_SQRT_2PI = 0x1.d67f1cp-1F, LOG_SQRT_2PI_LOW = 0x1.0c97d6p-26F;
/* Rounded down, so that subtracting no multiple of them keeps the sign of a zero. */
static const real HALF_PI_PARTS[] = {0x1.921fb4p+0F, 0x1.4442dp-24F, 0x1.846988p-48F};
/* exp(r) = 1 + r + r^2 P(r) on [-0.348, 0.348] */
static const real EXP_TERMS[] = {0x1.fffffcp-2F, 0x1.55548ep-3F, 0x1.55589ap-5F, 0x1.123c56p-7F,
                                 0x1.6a693ep-10F};
/* log(1 + f) = f + f^2 P(f) on [-0.3334, 0.3334] */
static const real LOG_TERMS[] = {-0x1p-1F,        0x1.555502p-2F,  -0x1.ffff14p-3F,
                                 0x1.99d1cap-3F,  -0x1.559808p-3F, 0x1.1ec05ep-3F,
                                 -0x1.f3a6ccp-4F, 0x1.1ec9d8p-3F,  -0x1.06d114p-3F};
/* log((2 + u) / (2 - u)) = u + u^3 / 12 + u^5 P(u^2) on [0, 0.1601] */
static const real LOG_RATIO_TERMS[] = {0x1.999aap-7F, 0x1.241a5ap-9F, 0x1.e8e246p-12F};
/* sin(r) = r + r^3 P(r^2) on [0, 0.63] */
static const real SIN_TERMS[] = {-0x1.555544p-3F, 0x1.1106c8p-7F, -0x1.991dp-13F};
/* cos(r) = 1 + r^2 P(r^2) on [0, 0.63] */
static const real COS_TERMS[] = {-0x1p-1F, 0x1.55554ap-5F, -0x1.6c0c14p-10F, 0x1.99de5ep-16F};
/* asin(x) = x + x^3 P(x^2) on [0, 0.25] */
static const real ASIN_TERMS[] = {0x1.5555c8p-3F, 0x1.3302p-4F, 0x1.747c5ep-5F, 0x1.8c369ep-6F,
                                  0x1.596354p-5F};
/* atan(x) = x + x^3 P(x^2) on [0, 1] */
static const real ATAN_TERMS[] = {-0x1.5554dcp-2F, 0x1.9978fp-3F,  -0x1.230ac8p-3F, 0x1.b4e0b4p-4F,
                                  -0x1.3555d8p-4F, 0x1.61fbe4p-5F, -0x1.0c29aap-6F, 0x1.7ecd44p-9F};
/* tanh(x) = x + x^3 P(x^2) on [0, 1.5625] */
static const real TANH_TERMS[] = {-0x1.55554ep-2F,  0x1.110f9cp-3F,  -0x1.b9e71ep-5F,
                                  0x1.647448p-6F,   -0x1.18aa3ep-7F, 0x1.96202ep-9F,
                                  -0x1.e02d7ep-11F, 0x1.82c2b8p-13F, -0x1.2e8c2ep-16F};
/* erf(x) = x + x P(x^2) on [0, 1] */
static const real ERF_TERMS[] = {0x1.06eba8p-3F, -0x1.81273ep-2F,  0x1.ce2cf2p-4F, -0x1.b7f88cp-6F,
                                 0x1.540172p-8F, -0x1.a3d812p-11F, 0x1.4917a4p-14F};
/* log2(erfc(1 + t)) = P(t) on [0, 3] */
static const real LOG_ERFC_TERMS[] = {-0x1.558eaep+1F, -0x1.e75318p+1F, -0x1.376418p+0F,
                                      -0x1.ea414p-5F,  0x1.d24782p-7F,  -0x1.55e5dep-9F,
                                      0x1.12377p-12F};
/* (1 + 2x) exp(x^2) erfc(x) = P((x - 4) / (x + 4)) on [-1, 0.75] */
static const real ERFC_TERMS[] = {0x1.3ba59p+0F,   -0x1.1df19ap-3F, 0x1.f8394ep-7F,  0x1.16e972p-4F,
                                  -0x1.9e498p-4F,  0x1.7ff7e2p-4F,  -0x1.0db346p-4F, 0x1.30e9e4p-5F,
                                  -0x1.19093ap-6F, 0x1.3ae1bep-8F};
/* lgamma(2 + t) = t P(t) on [-0.5, 0.5] */
static const real LGAMMA_TERMS[] = {0x1.b0ee6p-2F,    0x1.4a34ccp-2F,  -0x1.13df94p-4F,
                                    0x1.513476p-6F,   -0x1.e4739cp-8F, 0x1.7995b2p-9F,
                                    -0x1.2e277ap-10F, 0x1.28ebb6p-11F, -0x1.4a064p-12F};
/* lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x on [0, 0.015625] */
static const real STIRLING_TERMS[] = {0x1.55554ep-4F, -0x1.6a7158p-9F};
/* The zeros of lgamma from -2 down, less the nearest integer: a high and a low part each. */
static const real LGAMMA_ZEROS[] = {
    -0x1.d3fe4cp-2F,  0x1.ff0794p-27F,  0x1.025f7ap-2F,  0x1.e427p-27F,    -0x1.260dbcp-3F,
    -0x1.3cb35ep-28F, 0x1.6e3aaep-5F,   0x1.e80d7ap-34F, -0x1.4273c2p-5F,  -0x1.99580cp-30F,
    0x1.1510b2p-7F,   0x1.15032cp-34F,  -0x1.0d4afep-7F, -0x1.6db21ap-35F, 0x1.6d0a6ep-10F,
    0x1.7e5412p-39F,  -0x1.6b258ap-10F, 0x1.06e624p-35F, 0x1.a044a4p-13F,  -0x1.bbff3ep-40F,
    -0x1.9fef7p-13F,  0x1.e1482ep-42F,  0x1.a01faap-16F, -0x1.cf0f2ap-42F, -0x1.a0145ap-16F,
    0x1.b04f9ap-47F};
/* The bits of 2 / pi, from one word before the point. */
static const uint32_t TWO_OVER_PI_WORDS[] = {0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                             0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
#else
constexpr real PI = 0x1.921fb54442d18p+1, PI_LOW = 0x1.1a62633145c07p-53;
constexpr real LN2 = 0x1.62e42fefa39efp-1, LN2_LOW = 0x1.abc9e3b39803fp-56;
constexpr real LN10 = 0x1.26bb1bbb55516p+1, LN10_LOW = -0x1.f48ad494ea3e9p-53;
constexpr real LOG2_E = 0x1.71547652b82fep+0, LOG2_E_LOW = 0x1.777d0ffda0d24p-56;
constexpr real LOG10_E = 0x1.bcb7b1526e50ep-2, LOG10_E_LOW = 0x1.95355baaafad3p-57;
constexpr real SQRT_HALF = 0x1.6a09e667f3bcdp-1, SQRT_HALF_LOW = -0x1.bdd3413b26456p-55;
constexpr real TWELFTH = 0x1.5555555555555p-4, TWELFTH_LOW = 0x1.5555555555555p-58;
constexpr real LOG_SQRT_2PI = 0x1.d67f1c864beb5p-1, LOG_SQRT_2PI_LOW = -0x1.65b5a1b7ff5dfp-55;
/* Rounded down, so that subtracting no multiple of them keeps the sign of a zero. */
static const real HALF_PI_PARTS[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c06p-54,
                                     0x1.c1cd129024e08p-107};
/* exp(r) = 1 + r + r^2 P(r) on [-0.348, 0.348] */
static const real EXP_TERMS[] = {0x1p-1,
                                 0x1.555555555555cp-3,
                                 0x1.555555555554p-5,
                                 0x1.111111110e9cp-7,
                                 0x1.6c16c16c2012ap-10,
                                 0x1.a01a01b46a942p-13,
                                 0x1.a01a01752a4fbp-16,
                                 0x1.71ddedf8710afp-19,
                                 0x1.27e543a945f28p-22,
                                 0x1.af6f7b3bcb4dp-26,
                                 0x1.1ed67584905a6p-29};
/* log((2 + u) / (2 - u)) = u + u^3 / 12 + u^5 P(u^2) on [0, 0.1601] */
static const real LOG_RATIO_TERMS[] = {
    0x1.9999999999968p-7,  0x1.2492492498d4p-9,   0x1.c71c71bc7787bp-12, 0x1.745d1bc320ea8p-14,
    0x1.3b1298fe7138fp-16, 0x1.113a08227ac3bp-18, 0x1.dad23632a2136p-21, 0x1.01784cff19277p-22};
/* sin(r) = r + r^3 P(r^2) on [0, 0.63] */
static const real SIN_TERMS[] = {-0x1.5555555555547p-3,  0x1.111111110f56dp-7,
                                 -0x1.a01a019bac56bp-13, 0x1.71de351d9c736p-19,
                                 -0x1.ae5e1e410c2a9p-26, 0x1.5d7dcaef65d65p-33};
/* cos(r) = 1 + r^2 P(r^2) on [0, 0.63] */
static const real COS_TERMS[] = {-0x1p-1,
                                 0x1.5555555555549p-5,
                                 -0x1.6c16c16c14be9p-10,
                                 0x1.a01a019c2938dp-16,
                                 -0x1.27e4f7a8f526cp-22,
                                 0x1.1ee9aae086517p-29,
                                 -0x1.8f8d5056d0dd8p-37};
/* asin(x) = x + x^3 P(x^2) on [0, 0.25] */
static const real ASIN_TERMS[] = {
    0x1.555555555539p-3,  0x1.333333336e7efp-4, 0x1.6db6db427baf8p-5,  0x1.f1c72c388bfcdp-6,
    0x1.6e89f44a3b91ap-6, 0x1.1c6be111ab05bp-6, 0x1.c6fdcce1db667p-7,  0x1.8ec2b49ecc11p-7,
    0x1.abd1bf09f5867p-8, 0x1.3ff3104bbc579p-6, -0x1.09d0b220eedbfp-6, 0x1.056c9885f2b9fp-5};
/* atan(x) = x + x^3 P(x^2) on [0, 1] */
static const real ATAN_TERMS[] = {
    -0x1.555555555544cp-2,  0x1.9999999984114p-3,  -0x1.2492491fa2143p-3, 0x1.c71c709e17502p-4,
    -0x1.745d0230b5fabp-4,  0x1.3b12b2e474b7fp-4,  -0x1.11089cdbb0b02p-4, 0x1.e178155d3e982p-5,
    -0x1.ad32b24fe805fp-5,  0x1.7ee3dc8cf0a9cp-5,  -0x1.4f44e3de25f9ap-5, 0x1.17156944c1c27p-5,
    -0x1.a7256b38569d3p-6,  0x1.162aee044f284p-6,  -0x1.2cf55dc2a57c4p-7, 0x1.f968239856a75p-9,
    -0x1.3126af75648f8p-10, 0x1.d3b4692fa0744p-13, -0x1.53e011da128f4p-16};
/* erf(x) = x + x P(x^2) on [0, 1] */
static const real ERF_TERMS[] = {
    0x1.06eba8214db68p-3,  -0x1.812746b0379b2p-2,  0x1.ce2f21a0408dp-4,   -0x1.b82ce311ee04p-6,
    0x1.565bccf7e1b85p-8,  -0x1.c02db0147ec4ap-11, 0x1.f9a2b7526dbd6p-14, -0x1.f4ca202495948p-17,
    0x1.b97e42bb8561ap-20, -0x1.5bfe6e35cb1a1p-23, 0x1.d6e3ab6486055p-27, -0x1.ab153bb772f82p-31};
/* (1 + 2x) exp(x^2) erfc(x) = P((x - 4) / (x + 4)) on [-1, 0.75] */
static const real ERFC_TERMS[] = {
    0x1.3ba5916e9fd7fp+0,   -0x1.1df1ad154a29cp-3,  0x1.f7f5df66fcb23p-7,   0x1.16ecefcfa6019p-4,
    -0x1.9ddb23c3e568ep-4,  0x1.7fee004df7839p-4,   -0x1.0fb06dfe8c34dp-4,  0x1.3079edf9ce7edp-5,
    -0x1.096238796e072p-6,  0x1.49c671a20856p-8,    -0x1.8d4aa48fa79c5p-11, -0x1.a1de919ee8a0fp-13,
    0x1.3be10f6d915d9p-13,  -0x1.996817ee89058p-16, -0x1.78b0159766f53p-17, 0x1.7f9d22f2f318ap-18,
    0x1.4553fe62383c4p-22,  -0x1.bf13e5ec36d1ep-21, 0x1.09bc7ae3ba706p-24,  0x1.e6c5b9f6f0ab5p-24,
    -0x1.0e7c77fc8abffp-27, -0x1.bd4730e517ca8p-27, -0x1.ae8177c380538p-30};
/* lgamma(2 + t) = t P(t) on [-0.5, 0.5] */
static const real LGAMMA_TERMS[] = {
    0x1.b0ee6072093cep-2,   0x1.4a34cc4a60fa8p-2,  -0x1.13e001a55754bp-4,  0x1.51322ac7d6f51p-6,
    -0x1.e404fc21da593p-8,  0x1.7add6eb024393p-9,  -0x1.38ac5bfca9198p-10, 0x1.0b36ae81f1aep-11,
    -0x1.d3fd6a8e72bf4p-13, 0x1.a1282710b0b09p-14, -0x1.78d8fb5149e17p-15, 0x1.57fe2199f86e9p-16,
    -0x1.3d4c8d0d73cfdp-17, 0x1.26d6660376043p-18, -0x1.090132e8234f2p-19, 0x1.e345877592043p-21,
    -0x1.37e90c227d112p-21, 0x1.3f5e2c2e706f3p-22};
/* lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x on [0, 0.015625] */
static const real STIRLING_TERMS[] = {0x1.5555555555553p-4,  -0x1.6c16c16bbae5bp-9,
                                      0x1.a019fd5351d77p-11, -0x1.380ed16f4f349p-11,
                                      0x1.b6ffb02aceecbp-11, -0x1.b17ad5e2df05ap-10};
/* The zeros of lgamma from -2 down, less the nearest integer: a high and a low part each. */
static const real LGAMMA_ZEROS[] = {
    -0x1.d3fe4b007c361p-2,  0x1.541360cea0e6p-56,   0x1.025f7af2137fap-2,  -0x1.7995a4b4641ebp-56,
    -0x1.260dbc9e59af8p-3,  0x1.1d065994b0991p-58,  0x1.6e3aae0f406bdp-5,  0x1.e5753daddb926p-61,
    -0x1.4273c2ccac062p-5,  0x1.e307a790f3f77p-59,  0x1.1510b222a0657p-7,  0x1.e5eab7f12cef6p-61,
    -0x1.0d4afe16db219p-7,  -0x1.498adcb2a729cp-61, 0x1.6d0a6e0bf2a09p-10, -0x1.4ed62cbd31eep-64,
    -0x1.6b25897c8ced8p-10, -0x1.f0b65b458e173p-66, 0x1.a044a3c880185p-13, 0x1.d949a3dc02de1p-68,
    -0x1.9fef6ff0f5be9p-13, 0x1.be919233c3eaap-67,  0x1.a01fa98c3c356p-16, 0x1.7d4add4f3562dp-72,
    -0x1.a01459fc9f60dp-16, 0x1.30c4f8c4dea26p-70,  0x1.71ded0bf801bdp-19, -0x1.3a55d249679f9p-74,
    -0x1.71dda3ec36b6cp-19, -0x1.0ffb70d477adfp-74, 0x1.27e50808cbe75p-22, 0x1.1885afab83963p-76,
    -0x1.27e4eee649ed1p-22, -0x1.d95e15441e031p-76, 0x1.ae64583932495p-26, -0x1.a55b7a31a0b4ap-81,
    -0x1.ae6454c576597p-26, 0x1.90015bf1b415cp-80,  0x1.1eed8f18f0438p-29, -0x1.acc3d3c978bd8p-84,
    -0x1.1eed8ee62acf8p-29, -0x1.e04a1e70f241cp-85};
/* The bits of 2 / pi, from one word before the point. */
static const uint32_t TWO_OVER_PI_WORDS[] = {
    0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab,
    0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5,
    0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff,
    0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7,
    0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};
#endif

/* CUDA's bit, cast and floating-point intrinsics. */

#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __clz(x) __builtin_clzg((unsigned)(x), 32)
#define __clzll(x) __builtin_clzg((unsigned long long)(x), 64)
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll
#define __brev __builtin_bitreverse32
#define __brevll __builtin_bitreverse64
#define __DEVK_WORDS(name, a, b, c)                                                                \
  __DEVK_CALL(unsigned, name, (unsigned, unsigned, unsigned), a, b, c)
#define __byte_perm(x, y, s) __DEVK_WORDS(__devk_byte_perm, x, y, s)
#define __funnelshift_l(lo, hi, n)                                                                 \
  __builtin_elementwise_fshl((unsigned)(hi), (unsigned)(lo), (unsigned)(n))
#define __funnelshift_r(lo, hi, n)                                                                 \
  __builtin_elementwise_fshr((unsigned)(hi), (unsigned)(lo), (unsigned)(n))
#define __funnelshift_lc(lo, hi, n) __DEVK_WORDS(__devk_funnel_left_clamped, lo, hi, n)
#define __funnelshift_rc(lo, hi, n) __DEVK_WORDS(__devk_funnel_right_clamped, lo, hi, n)
#define __sad(x, y, z) __DEVK_WORDS(__devk_sad, x, y, z)
#define __usad(x, y, z) __DEVK_WORDS(__devk_usad, x, y, z)
#define __dp4a(a, b, c)                                                                            \
  _Generic(+(a),                                                                                   \
      int: (int)__DEVK_WORDS(__devk_dp4a, a, b, c),                                                \
      unsigned: __DEVK_WORDS(__devk_udp4a, a, b, c))
#define __DEVK_HIGH(T, Wide, a, b) ((T)((Wide)(T)(a) * (T)(b) >> 8 * sizeof(T)))
#define __mulhi(a, b) __DEVK_HIGH(int, long, a, b)
#define __umulhi(a, b) __DEVK_HIGH(unsigned, unsigned long, a, b)
#define __mul64hi(a, b) __DEVK_HIGH(long long, _BitInt(128), a, b)
#define __umul64hi(a, b) __DEVK_HIGH(unsigned long long, unsigned _BitInt(128), a, b)
#define __mul24(a, b)                                                                              \
  ((int)((unsigned)((int)((unsigned)(a) << 8) >> 8) * (unsigned)((int)((unsigned)(b) << 8) >> 8)))
#define __umul24(a, b) (((unsigned)(a) & 0xffffff) * ((unsigned)(b) & 0xffffff))
#define __rhadd(a, b) ((int)(((long)(int)(a) + (int)(b) + 1) >> 1))
#define __uhadd(a, b) ((unsigned)(((long)(unsigned)(a) + (unsigned)(b)) >> 1))
#define __urhadd(a, b) ((unsigned)(((long)(unsigned)(a) + (unsigned)(b) + 1) >> 1))

#define __DEVK_BITS(To, From, x) __builtin_bit_cast(To, (From)(x))
#define __float_as_int(x) __DEVK_BITS(int, float, x)
#define __float_as_uint(x) __DEVK_BITS(unsigned, float, x)
#define __int_as_float(x) __DEVK_BITS(float, int, x)
#define __uint_as_float(x) __DEVK_BITS(float, unsigned, x)
#define __double_as_longlong(x) __DEVK_BITS(long long, double, x)
#define __longlong_as_double(x) __DEVK_BITS(double, long long, x)
#define __double2hiint(x) ((int)(__double_as_longlong(x) >> 32))
#define __double2loint(x) ((int)__double_as_longlong(x))
#define __hiloint2double(hi, lo) __longlong_as_double((unsigned long)(hi) << 32 | (unsigned)(lo))

/* Unlike a cast, these saturate. */
#define __DEVK_CONVERT(From, To, name, round, x)                                                   \
  __DEVK_CALL(To, __devk_##From##_to_##name, (From), __builtin_elementwise_##round((From)(x)))
#define __float2int_rn(x) __DEVK_CONVERT(float, int, int, roundeven, x)
#define __float2int_rz(x) __DEVK_CONVERT(float, int, int, trunc, x)
#define __float2int_ru(x) __DEVK_CONVERT(float, int, int, ceil, x)
#define __float2int_rd(x) __DEVK_CONVERT(float, int, int, floor, x)
#define __float2uint_rn(x) __DEVK_CONVERT(float, unsigned, uint, roundeven, x)
#define __float2uint_rz(x) __DEVK_CONVERT(float, unsigned, uint, trunc, x)
#define __float2uint_ru(x) __DEVK_CONVERT(float, unsigned, uint, ceil, x)
#define __float2uint_rd(x) __DEVK_CONVERT(float, unsigned, uint, floor, x)
#define __float2ll_rn(x) __DEVK_CONVERT(float, long long, ll, roundeven, x)
#define __float2ll_rz(x) __DEVK_CONVERT(float, long long, ll, trunc, x)
#define __float2ll_ru(x) __DEVK_CONVERT(float, long long, ll, ceil, x)
#define __float2ll_rd(x) __DEVK_CONVERT(float, long long, ll, floor, x)
#define __float2ull_rn(x) __DEVK_CONVERT(float, unsigned long long, ull, roundeven, x)
#define __float2ull_rz(x) __DEVK_CONVERT(float, unsigned long long, ull, trunc, x)
#define __float2ull_ru(x) __DEVK_CONVERT(float, unsigned long long, ull, ceil, x)
#define __float2ull_rd(x) __DEVK_CONVERT(float, unsigned long long, ull, floor, x)
#define __double2int_rn(x) __DEVK_CONVERT(double, int, int, roundeven, x)
#define __double2int_rz(x) __DEVK_CONVERT(double, int, int, trunc, x)
#define __double2int_ru(x) __DEVK_CONVERT(double, int, int, ceil, x)
#define __double2int_rd(x) __DEVK_CONVERT(double, int, int, floor, x)
#define __double2uint_rn(x) __DEVK_CONVERT(double, unsigned, uint, roundeven, x)
#define __double2uint_rz(x) __DEVK_CONVERT(double, unsigned, uint, trunc, x)
#define __double2uint_ru(x) __DEVK_CONVERT(double, unsigned, uint, ceil, x)
#define __double2uint_rd(x) __DEVK_CONVERT(double, unsigned, uint, floor, x)
#define __double2ll_rn(x) __DEVK_CONVERT(double, long long, ll, roundeven, x)
#define __double2ll_rz(x) __DEVK_CONVERT(double, long long, ll, trunc, x)
#define __double2ll_ru(x) __DEVK_CONVERT(double, long long, ll, ceil, x)
#define __double2ll_rd(x) __DEVK_CONVERT(double, long long, ll, floor, x)
#define __double2ull_rn(x) __DEVK_CONVERT(double, unsigned long long, ull, roundeven, x)
#define __double2ull_rz(x) __DEVK_CONVERT(double, unsigned long long, ull, trunc, x)
#define __double2ull_ru(x) __DEVK_CONVERT(double, unsigned long long, ull, ceil, x)
#define __double2ull_rd(x) __DEVK_CONVERT(double, unsigned long long, ull, floor, x)
#define __int2float_rn(x) ((float)(int)(x))
#define __uint2float_rn(x) ((float)(unsigned)(x))
#define __ll2float_rn(x) ((float)(long long)(x))
#define __ull2float_rn(x) ((float)(unsigned long long)(x))
#define __int2double_rn(x) ((double)(int)(x))
#define __uint2double_rn(x) ((double)(unsigned)(x))
#define __ll2double_rn(x) ((double)(long long)(x))
#define __ull2double_rn(x) ((double)(unsigned long long)(x))
#define __double2float_rn(x) ((float)(double)(x))

/* Calls, so that they are never contracted into an fma. */
#define __DEVK_BINARY(T, name, a, b) __DEVK_CALL(T, __devk_##T##_##name, (T, T), a, b)
#define __fadd_rn(a, b) __DEVK_BINARY(float, add, a, b)
#define __fsub_rn(a, b) __DEVK_BINARY(float, sub, a, b)
#define __fmul_rn(a, b) __DEVK_BINARY(float, mul, a, b)
#define __fdiv_rn(a, b) __DEVK_BINARY(float, div, a, b)
#define __frcp_rn(x) __fdiv_rn(1, x)
#define __fsqrt_rn __builtin_sqrtf
#define __dadd_rn(a, b) __DEVK_BINARY(double, add, a, b)
#define __dsub_rn(a, b) __DEVK_BINARY(double, sub, a, b)
#define __dmul_rn(a, b) __DEVK_BINARY(double, mul, a, b)
#define __ddiv_rn(a, b) __DEVK_BINARY(double, div, a, b)
#define __drcp_rn(x) __ddiv_rn(1, x)
#define __dsqrt_rn __builtin_sqrt
#define __fmaf_rn __builtin_fmaf
#define __fma_rn __builtin_fma
#define __frsqrt_rn(x) ((float)(1 / __builtin_sqrt((float)(x))))

/* Approximations. */
#define __DEVK_FAST(name, x) __DEVK_CALL(float, __devk_fast_##name, (float), x)
#define __expf(x) __DEVK_FAST(exp2, (float)(x) * 1.442695041f)
#define __exp10f(x) __DEVK_FAST(exp2, (float)(x) * 3.321928095f)
#define __log2f(x) __DEVK_FAST(log2, x)
#define __logf(x) (__log2f(x) * 0.6931471806f)
#define __log10f(x) (__log2f(x) * 0.3010299957f)
#define __powf(x, y) __DEVK_FAST(exp2, __log2f(x) * (float)(y))
#define __sinf(x) __DEVK_FAST(sin, x)
#define __cosf(x) __DEVK_FAST(cos, x)
#define __tanhf __builtin_tanhf
#define __tanf(x) __DEVK_FAST(tan, x)
#define __sincosf(x, s, c) __DEVK_CALL(void, __devk_fast_sincos, (float, float *, float *), x, s, c)
#define __fdividef(a, b) __DEVK_CALL(float, __devk_fast_divide, (float, float), a, b)
#define __saturatef(x) __DEVK_CALL(float, __devk_saturate, (float), x)

/* The loads and stores that differ only in how they are cached are plain ones here. */
#define __ldg(p) ((void)0, *(p))
#define __ldca __ldg
#define __ldcs __ldg
#define __stwb(p, v) ((void)(*(p) = (v)))
#define __stcs __stwb
#define __ldlu __ldg
/* These go past the cache that is not coherent. */
#define __ldcg(p) ((void)0, *(volatile __typeof__(*(p)) *)(p))
#define __ldcv __ldcg
#define __stcg(p, v) ((void)(*(volatile __typeof__(*(p)) *)(p) = (v)))
#define __stwt __stcg

#define __isShared(p) __DEVK_CALL(unsigned, __devk_in_shared, (const void *), p)
#define __isLocal(p) __DEVK_CALL(unsigned, __devk_in_stack, (const void *), p)

#ifdef __NVPTX__
/* The addresses that inline PTX takes. */
#define __DEVK_IN_SPACE(space) const volatile void __attribute__((__address_space__(space))) *
#define __cvta_generic_to_global(p) ((size_t)(__DEVK_IN_SPACE(1))(p))
#define __cvta_generic_to_shared(p) ((size_t)(__DEVK_IN_SPACE(3))(p))
#define __cvta_global_to_generic(n) ((void *)(__DEVK_IN_SPACE(1))(size_t)(n))
#define __cvta_shared_to_generic(n) ((void *)(__DEVK_IN_SPACE(3))(size_t)(n))
#define __isGlobal(p) ((unsigned)__nvvm_isspacep_global(p))
#define __isConstant(p) ((unsigned)__nvvm_isspacep_const(p))

/* Only this target has instructions with a rounding direction. */
#define __fadd_rz __nvvm_add_rz_f
#define __fmul_rz __nvvm_mul_rz_f
#define __fdiv_rz __nvvm_div_rz_f
#define __frcp_rz __nvvm_rcp_rz_f
#define __fsqrt_rz __nvvm_sqrt_rz_f
#define __fsub_rz(a, b) __nvvm_add_rz_f(a, -(float)(b))
#define __fmaf_rz __nvvm_fma_rz_f
#define __dadd_rz __nvvm_add_rz_d
#define __dmul_rz __nvvm_mul_rz_d
#define __ddiv_rz __nvvm_div_rz_d
#define __drcp_rz __nvvm_rcp_rz_d
#define __dsqrt_rz __nvvm_sqrt_rz_d
#define __dsub_rz(a, b) __nvvm_add_rz_d(a, -(double)(b))
#define __fma_rz __nvvm_fma_rz_d
#define __double2float_rz __nvvm_d2f_rz
#define __int2float_rz __nvvm_i2f_rz
#define __uint2float_rz __nvvm_ui2f_rz
#define __fadd_ru __nvvm_add_rp_f
#define __fmul_ru __nvvm_mul_rp_f
#define __fdiv_ru __nvvm_div_rp_f
#define __frcp_ru __nvvm_rcp_rp_f
#define __fsqrt_ru __nvvm_sqrt_rp_f
#define __fsub_ru(a, b) __nvvm_add_rp_f(a, -(float)(b))
#define __fmaf_ru __nvvm_fma_rp_f
#define __dadd_ru __nvvm_add_rp_d
#define __dmul_ru __nvvm_mul_rp_d
#define __ddiv_ru __nvvm_div_rp_d
#define __drcp_ru __nvvm_rcp_rp_d
#define __dsqrt_ru __nvvm_sqrt_rp_d
#define __dsub_ru(a, b) __nvvm_add_rp_d(a, -(double)(b))
#define __fma_ru __nvvm_fma_rp_d
#define __double2float_ru __nvvm_d2f_rp
#define __int2float_ru __nvvm_i2f_rp
#define __uint2float_ru __nvvm_ui2f_rp
#define __fadd_rd __nvvm_add_rm_f
#define __fmul_rd __nvvm_mul_rm_f
#define __fdiv_rd __nvvm_div_rm_f
#define __frcp_rd __nvvm_rcp_rm_f
#define __fsqrt_rd __nvvm_sqrt_rm_f
#define __fsub_rd(a, b) __nvvm_add_rm_f(a, -(float)(b))
#define __fmaf_rd __nvvm_fma_rm_f
#define __dadd_rd __nvvm_add_rm_d
#define __dmul_rd __nvvm_mul_rm_d
#define __ddiv_rd __nvvm_div_rm_d
#define __drcp_rd __nvvm_rcp_rm_d
#define __dsqrt_rd __nvvm_sqrt_rm_d
#define __dsub_rd(a, b) __nvvm_add_rm_d(a, -(double)(b))
#define __fma_rd __nvvm_fma_rm_d
#define __double2float_rd __nvvm_d2f_rm
#define __int2float_rd __nvvm_i2f_rm
#define __uint2float_rd __nvvm_ui2f_rm
#endif

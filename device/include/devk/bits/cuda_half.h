/* 16-bit floats. They are C's own arithmetic types, so operators work on them as in CUDA C++. */

typedef _Float16 __half;
typedef _Float16 __attribute__((__ext_vector_type__(2))) __half2;
typedef __bf16 __nv_bfloat16;
typedef __bf16 __attribute__((__ext_vector_type__(2))) __nv_bfloat162;

#define __float2half(x) ((__half)(float)(x))
#define __float2half_rn __float2half
#define __double2half(x) ((__half)(double)(x))
#define __int2half_rn(x) ((__half)(int)(x))
#define __uint2half_rn(x) ((__half)(unsigned)(x))
#define __short2half_rn(x) ((__half)(short)(x))
#define __ushort2half_rn(x) ((__half)(unsigned short)(x))
#define __half2float(x) ((float)(__half)(x))
#define __half2int_rn(x) __float2int_rn((__half)(x))
#define __half2int_rz(x) __float2int_rz((__half)(x))
#define __half2int_ru(x) __float2int_ru((__half)(x))
#define __half2int_rd(x) __float2int_rd((__half)(x))
#define __half_as_short(x) __DEVK_BITS(short, __half, x)
#define __half_as_ushort(x) __DEVK_BITS(unsigned short, __half, x)
#define __short_as_half(x) __DEVK_BITS(__half, short, x)
#define __ushort_as_half __short_as_half
#define make_half2(x, y) ((__half2){x, y})
#define __halves2half2 make_half2
#define __floats2half2_rn(x, y) make_half2((float)(x), (float)(y))
#define __float2half2_rn(x) ((__half2)__float2half(x))
#define __half2half2(x) ((__half2)(__half)(x))
#define __float22half2_rn(v) __DEVK_PAIR(__half2, v)
#define __half22float2(v) __DEVK_PAIR(struct float2, v)

#define __float2bfloat16(x) ((__nv_bfloat16)(float)(x))
#define __float2bfloat16_rn __float2bfloat16
#define __double2bfloat16(x) ((__nv_bfloat16)(double)(x))
#define __bfloat162float(x) ((float)(__nv_bfloat16)(x))
#define __bfloat16_as_short(x) __DEVK_BITS(short, __nv_bfloat16, x)
#define __bfloat16_as_ushort(x) __DEVK_BITS(unsigned short, __nv_bfloat16, x)
#define __short_as_bfloat16(x) __DEVK_BITS(__nv_bfloat16, short, x)
#define __ushort_as_bfloat16 __short_as_bfloat16
#define make_bfloat162(x, y) ((__nv_bfloat162){x, y})
#define __halves2bfloat162 make_bfloat162
#define __floats2bfloat162_rn(x, y) make_bfloat162((float)(x), (float)(y))
#define __float2bfloat162_rn(x) ((__nv_bfloat162)__float2bfloat16(x))
#define __bfloat162bfloat162(x) ((__nv_bfloat162)(__nv_bfloat16)(x))
#define __float22bfloat162_rn(v) __DEVK_PAIR(__nv_bfloat162, v)
#define __bfloat1622float2(v) __DEVK_PAIR(struct float2, v)

#define __DEVK_PAIR(T, v)                                                                          \
  __extension__({                                                                                  \
    __auto_type __pair = (v);                                                                      \
    (T){__pair.x, __pair.y};                                                                       \
  })
#define __low2half(v) ((v).x)
#define __high2half(v) ((v).y)
#define __low2bfloat16 __low2half
#define __high2bfloat16 __high2half
#define __low2half2(v) ((v).xx)
#define __high2half2(v) ((v).yy)
#define __lowhigh2highlow(v) ((v).yx)
#define __lows2half2(a, b) make_half2((a).x, (b).x)
#define __highs2half2(a, b) make_half2((a).y, (b).y)
#define __low2bfloat162 __low2half2
#define __high2bfloat162 __high2half2
#define __lows2bfloat162(a, b) make_bfloat162((a).x, (b).x)
#define __highs2bfloat162(a, b) make_bfloat162((a).y, (b).y)
#define __low2float(v) ((float)(v).x)
#define __high2float(v) ((float)(v).y)

/* The cast rounds away any excess precision. On integers, CUDA's __hadd is the average. */
#define __DEVK_ROUNDED(a, op, b) ((__typeof__((a)op(b)))((a)op(b)))
#define __hadd(a, b)                                                                               \
  _Generic((a) + (b), int: (int)(((long)(a) + (long)(b)) >> 1), default: __DEVK_ROUNDED(a, +, b))
#define __hadd2(a, b) __DEVK_ROUNDED(a, +, b)
#define __hsub(a, b) __DEVK_ROUNDED(a, -, b)
#define __hmul(a, b) __DEVK_ROUNDED(a, *, b)
#define __hdiv(a, b) __DEVK_ROUNDED(a, /, b)
#define __hneg(a) (-(a))
#define __habs __builtin_elementwise_abs
#define __hfma __builtin_elementwise_fma
#define __hmin __builtin_elementwise_minnum
#define __hmax __builtin_elementwise_maxnum
#define __hsub2 __hsub
#define __hmul2 __hmul
#define __h2div __hdiv
#define __hneg2 __hneg
#define __habs2 __habs
#define __hfma2 __hfma
#define __hmin2 __hmin
#define __hmax2 __hmax
#define __heq(a, b) ((a) == (b))
#define __hne __builtin_islessgreater
#define __hlt(a, b) ((a) < (b))
#define __hle(a, b) ((a) <= (b))
#define __hgt(a, b) ((a) > (b))
#define __hge(a, b) ((a) >= (b))
#define __hisnan __builtin_isnan
#define __hisinf __builtin_isinf_sign
#define __hmin_nan __builtin_elementwise_minimum
#define __hmax_nan __builtin_elementwise_maximum
#define __hmin2_nan __hmin_nan
#define __hmax2_nan __hmax_nan

/* 1 or 0 in each lane. */
#define __DEVK_COMPARED(a, op, b) __builtin_convertvector(-((a)op(b)), __typeof_unqual__(a))
#define __heq2(a, b) __DEVK_COMPARED(a, ==, b)
#define __hlt2(a, b) __DEVK_COMPARED(a, <, b)
#define __hle2(a, b) __DEVK_COMPARED(a, <=, b)
#define __hgt2(a, b) __DEVK_COMPARED(a, >, b)
#define __hge2(a, b) __DEVK_COMPARED(a, >=, b)

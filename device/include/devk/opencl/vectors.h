/* The integer, relational, geometric and shuffle functions. See builtins.h. */

#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max
#define LANE_min(x, y) MIN(x, y)
#define LANE_max(x, y) MAX(x, y)
#define LANE_clamp(x, low, high) MIN(MAX(x, low), high)

/* Holds any x * y + z. */
#define WIDE                                                                                       \
  __typeof__(_Generic((T)0,                                                                        \
                 long: (_BitInt(128))0,                                                            \
                 ulong: (unsigned _BitInt(128))0,                                                  \
                 uint: 0UL,                                                                        \
                 default: 0L))
#define LANE_abs(x) (x < 0 ? -(R)x : (R)x)
#define LANE_abs_diff(x, y) (x > y ? (R)x - (R)y : (R)y - (R)x)
#define LANE_add_sat(x, y) __builtin_elementwise_add_sat(x, y)
#define LANE_sub_sat(x, y) __builtin_elementwise_sub_sat(x, y)
#define LANE_hadd(x, y) ((x >> 1) + (y >> 1) + (x & y & 1))
#define LANE_rhadd(x, y) ((x >> 1) + (y >> 1) + ((x | y) & 1))
#define LANE_clz(x) __builtin_clzg(BITS(x), WIDTH(T))
#define LANE_ctz(x) __builtin_ctzg(BITS(x), WIDTH(T))
#define LANE_popcount(x) __builtin_popcountg(BITS(x))
#define LANE_mul_hi(x, y) ((WIDE)x * y >> WIDTH(T))
#define LANE_mad_hi(x, y, z) ((ulong)LANE_mul_hi(x, y) + z)
#define LANE_mad_sat(x, y, z) MIN(MAX((WIDE)x *y + z, (WIDE)LEAST(T)), (WIDE)MOST(T))
#define LANE_mul24(x, y) ((uint)x * y)
#define LANE_mad24(x, y, z) ((uint)x * y + z)
#define LANE_rotate(x, n) (BITS(x) << (n & (WIDTH(T) - 1)) | BITS(x) >> (-BITS(n) & (WIDTH(T) - 1)))
#define LANE_upsample(high, low) ((ulong)high << WIDTH(T) | low)

#define TRUTH(condition) ((condition) ? (LANES > 1 ? -1 : 1) : 0)
#define LANE_isequal(x, y) TRUTH(x == y)
#define LANE_isnotequal(x, y) TRUTH(x != y)
#define LANE_isgreater(x, y) TRUTH(x > y)
#define LANE_isgreaterequal(x, y) TRUTH(x >= y)
#define LANE_isless(x, y) TRUTH(x < y)
#define LANE_islessequal(x, y) TRUTH(x <= y)
#define LANE_islessgreater(x, y) TRUTH(x<y || x> y)
#define LANE_isordered(x, y) TRUTH(x == x && y == y)
#define LANE_isunordered(x, y) TRUTH(x != x || y != y)
#define LANE_isfinite(x) TRUTH(__builtin_isfinite(x))
#define LANE_isinf(x) TRUTH(__builtin_isinf(x))
#define LANE_isnan(x) TRUTH(__builtin_isnan(x))
#define LANE_isnormal(x) TRUTH(__builtin_isnormal(x))
#define LANE_signbit(x) TRUTH(TOP_BIT(x))
#define LANE_select(x, y, pick) ((LANES > 1 ? TOP_BIT(pick) : pick != 0) ? y : x)
#define LANE_bitselect(x, y, pick) FROM_BITS(T, (BITS(x) & ~BITS(pick)) | (BITS(y) & BITS(pick)))

#define EACH_LANE _Pragma("unroll") for (int i = 0; i < LANES; i++)
#define FOLD(type, first, step)                                                                    \
  ({                                                                                               \
    type so_far = first;                                                                           \
    EACH_LANE so_far = step;                                                                       \
    so_far;                                                                                        \
  })
#define COLLECT(value)                                                                             \
  ({                                                                                               \
    R result = 0;                                                                                  \
    EACH_LANE AT(result, i) = value;                                                               \
    result;                                                                                        \
  })
#define WHOLE_any(x) (FOLD(T, 0, so_far | AT(x, i)) < 0)
#define WHOLE_all(x) (FOLD(T, -1, so_far & AT(x, i)) < 0)
#define WHOLE_shuffle(x, mask) COLLECT(x[mask[i] % vec_step(x)])
#define WHOLE_shuffle2(x, y, mask) COLLECT((mask[i] & vec_step(x) ? y : x)[mask[i] % vec_step(x)])

#define WHOLE_dot(x, y) FOLD(REAL, -0.0f, (REAL)AT(x, i) * AT(y, i) + so_far)
#define WHOLE_cross(x, y)                                                                          \
  ({                                                                                               \
    R result = 0;                                                                                  \
    result.xyz = x.yzx * y.zxy - x.zxy * y.yzx;                                                    \
    result;                                                                                        \
  })
#define WHOLE_fast_length(x) __builtin_elementwise_sqrt(WHOLE_dot(x, x))
#define WHOLE_fast_distance(x, y) (x -= y, WHOLE_fast_length(x))
#define WHOLE_fast_normalize(x)                                                                    \
  ({                                                                                               \
    float square = WHOLE_dot(x, x);                                                                \
    square == 0 ? x : x *LANE_rsqrt(square);                                                       \
  })

/* The library rescales a vector whose squares would overflow or underflow. */
#define WITH_LANES(x, ...)                                                                         \
  ({                                                                                               \
    REAL lanes[LANES];                                                                             \
    EACH_LANE lanes[i] = AT(x, i);                                                                 \
    __VA_ARGS__;                                                                                   \
  })
#define WHOLE_length(x) WITH_LANES(x, OWN(length, (REAL *, int), lanes, LANES))
#define WHOLE_distance(x, y) (x -= y, WHOLE_length(x))
#define WHOLE_normalize(x)                                                                         \
  WITH_LANES(x, LIBRARY(void, __devk_cl_normalize, (REAL *, int), lanes, LANES), COLLECT(lanes[i]))

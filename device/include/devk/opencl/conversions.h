/* Conversions, and loads and stores of vectors. See builtins.h. */

#define SATURATED(type, x)                                                                         \
  (x < 0 && (long)x < LEAST(type)   ? (type)LEAST(type)                                            \
   : x > 0 && (ulong)x > MOST(type) ? (type)MOST(type)                                             \
                                    : (type)x)

#define TO_INTEGER(x)                                                                              \
  ({                                                                                               \
    REAL whole = ROUNDING == round_rte   ? __builtin_elementwise_rint((REAL)x)                     \
                 : ROUNDING == round_rtp ? __builtin_elementwise_ceil((REAL)x)                     \
                 : ROUNDING == round_rtn ? __builtin_elementwise_floor((REAL)x)                    \
                                         : (REAL)x;                                                \
    !SATURATE                 ? (R)whole                                                           \
    : whole >= (REAL)MOST(R)  ? (R)MOST(R)                                                         \
    : whole <= (REAL)LEAST(R) ? (R)LEAST(R)                                                        \
    : whole != whole          ? (R)0                                                               \
                              : (R)whole;                                                          \
  })

/* The nearest value, or its neighbour if the nearest lies on the wrong side. */
#define TO_REAL(type, x)                                                                           \
  ({                                                                                               \
    type nearest = (type)x;                                                                        \
    if (ROUNDING > round_rte) {                                                                    \
      int excess = IS_REAL(T) ? CALL(int, __devk_cl_compare, (double, double), nearest, x)         \
                              : CALL(int, __devk_cl_compare_integer, (double, ulong), nearest,     \
                                     x < 0 ? -(ulong)x : (ulong)x);                                \
      bool grows = ROUNDING == (x < 0 ? round_rtn : round_rtp);                                    \
      nearest = FROM_BITS(type, BITS(nearest) + (grows ? excess < 0 : -(excess > 0)));             \
    }                                                                                              \
    nearest;                                                                                       \
  })

#define LANE_convert(x)                                                                            \
  (IS_REAL(R) ? TO_REAL(R, x) : IS_REAL(T) ? TO_INTEGER(x) : SATURATE ? SATURATED(R, x) : (R)x)

#define PACKED(p, offset) p[offset * LANES + LANE]
#define ALIGNED(p, offset) p[offset * (LANES + (LANES == 3)) + LANE]
#define LANE_vload(offset, p) PACKED(p, offset)
#define LANE_vload_half(offset, p) PACKED(p, offset)
#define LANE_vloada_half(offset, p) ALIGNED(p, offset)
#define LANE_vstore(x, offset, p) (void)(PACKED(p, offset) = x)
#define LANE_vstore_half(x, offset, p) (void)(PACKED(p, offset) = TO_REAL(half, x))
#define LANE_vstorea_half(x, offset, p) (void)(ALIGNED(p, offset) = TO_REAL(half, x))
#define LANE_prefetch(p, count) (void)0

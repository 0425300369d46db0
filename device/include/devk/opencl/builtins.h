/* OpenCL C's builtins, one macro for all the overloads of each. codegen/opencl_builtins.c wraps a
 * macro in a function for each overload that a source calls. No user's code sees these names.
 *
 * LANE_name computes lane number LANE of the result, from that lane of each vector argument; a
 * pointer is a generic one to scalars. WHOLE_name gets the arguments as they are. Both may use:
 *
 *   R         the type of what they give
 *   T         the scalar type of the first argument, or of what it points to
 *   LANES     of the result if that is a vector, else of the first vector argument, else 1
 *   FOR_REAL  adds f to a name, unless T is double
 *   SATURATE  whether the name has _sat
 *   ROUNDING  the name's _rte, _rtz, _rtp or _rtn */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef unsigned uint;
typedef unsigned long ulong;
enum { round_default, round_rte, round_rtz, round_rtp, round_rtn };

#define INLINE __attribute__((always_inline))
#define VECTOR(scalar, lanes) __typeof__(scalar __attribute__((ext_vector_type(lanes))))
#define BODY(result, first, lanes, saturate, rounding, ...)                                        \
  {                                                                                                \
    typedef result R;                                                                              \
    typedef first T;                                                                               \
    enum { LANES = lanes, SATURATE = saturate, ROUNDING = rounding };                              \
    return __VA_ARGS__;                                                                            \
  }

/* Declares a function of the device library where it is called. */
#define CALL(result, name, parameters, ...)                                                        \
  ({                                                                                               \
    result name parameters;                                                                        \
    name(__VA_ARGS__);                                                                             \
  })

#define WIDTH(type) (8 * (int)sizeof(type))
#define IS_SIGNED(type) ((type)(-1) < 0)
#define IS_REAL(type) ((type)0.5f != 0)
#define MOST(type) (~0UL >> (64 - WIDTH(type) + IS_SIGNED(type)))
#define LEAST(type) (IS_SIGNED(type) ? ~(long)MOST(type) : 0)
#define AT(vector, lane) ((T *)&(vector))[lane]

/* The unsigned integer with the same bits. */
#define UNSIGNED(type)                                                                             \
  __typeof__(_Generic((char (*)[sizeof(type)])0,                                                   \
                 char (*)[1]: (unsigned char)0,                                                    \
                 char (*)[2]: (unsigned short)0,                                                   \
                 char (*)[4]: 0U,                                                                  \
                 default: 0UL))
#define BITS(x) __builtin_astype(x, UNSIGNED(x))
#define FROM_BITS(type, bits) __builtin_astype((UNSIGNED(type))(bits), type)
#define TOP_BIT(x) (BITS(x) >> (WIDTH(x) - 1))

/* A half is computed as a float. */
#define REAL __typeof__(_Generic((T)0, double: 0.0, default: 0.0f))

#include <devk/opencl/conversions.h>
#include <devk/opencl/math.h>
#include <devk/opencl/vectors.h>
#include <devk/opencl/work_groups.h>
#include <devk/opencl/work_items.h>

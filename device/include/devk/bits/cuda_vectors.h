/* CUDA's vector types, with its sizes and alignments. */

/* clang-format off */
#define __DEVK_POWERS_OF_2(name, T, align2, align4)                                                \
  typedef struct name##1 { T x; } name##1;                                                         \
  typedef struct __attribute__((__aligned__(align2))) name##2 { T x, y; } name##2;                 \
  typedef struct __attribute__((__aligned__(align4))) name##4 { T x, y, z, w; } name##4
#define __DEVK_VECTORS(name, T, align2, align4)                                                    \
  typedef struct name##3 { T x, y, z; } name##3;                                                   \
  __DEVK_POWERS_OF_2(name, T, align2, align4)
/* clang-format on */
__DEVK_VECTORS(char, signed char, 2, 4);
__DEVK_VECTORS(uchar, unsigned char, 2, 4);
__DEVK_VECTORS(short, short, 4, 8);
__DEVK_VECTORS(ushort, unsigned short, 4, 8);
__DEVK_VECTORS(int, int, 8, 16);
__DEVK_POWERS_OF_2(uint, unsigned, 8,
                   16); /* uint3 is the type of threadIdx, so it is always there. */
__DEVK_VECTORS(long, long, 16, 16);
__DEVK_VECTORS(ulong, unsigned long, 16, 16);
__DEVK_VECTORS(longlong, long long, 16, 16);
__DEVK_VECTORS(ulonglong, unsigned long long, 16, 16);
__DEVK_VECTORS(float, float, 8, 16);
__DEVK_VECTORS(double, double, 16, 16);

#define make_char1(x) ((struct char1){x})
#define make_char2(x, y) ((struct char2){x, y})
#define make_char3(x, y, z) ((struct char3){x, y, z})
#define make_char4(x, y, z, w) ((struct char4){x, y, z, w})
#define make_uchar1(x) ((struct uchar1){x})
#define make_uchar2(x, y) ((struct uchar2){x, y})
#define make_uchar3(x, y, z) ((struct uchar3){x, y, z})
#define make_uchar4(x, y, z, w) ((struct uchar4){x, y, z, w})
#define make_short1(x) ((struct short1){x})
#define make_short2(x, y) ((struct short2){x, y})
#define make_short3(x, y, z) ((struct short3){x, y, z})
#define make_short4(x, y, z, w) ((struct short4){x, y, z, w})
#define make_ushort1(x) ((struct ushort1){x})
#define make_ushort2(x, y) ((struct ushort2){x, y})
#define make_ushort3(x, y, z) ((struct ushort3){x, y, z})
#define make_ushort4(x, y, z, w) ((struct ushort4){x, y, z, w})
#define make_int1(x) ((struct int1){x})
#define make_int2(x, y) ((struct int2){x, y})
#define make_int3(x, y, z) ((struct int3){x, y, z})
#define make_int4(x, y, z, w) ((struct int4){x, y, z, w})
#define make_uint1(x) ((struct uint1){x})
#define make_uint2(x, y) ((struct uint2){x, y})
#define make_uint3(x, y, z) ((struct uint3){x, y, z})
#define make_uint4(x, y, z, w) ((struct uint4){x, y, z, w})
#define make_long1(x) ((struct long1){x})
#define make_long2(x, y) ((struct long2){x, y})
#define make_long3(x, y, z) ((struct long3){x, y, z})
#define make_long4(x, y, z, w) ((struct long4){x, y, z, w})
#define make_ulong1(x) ((struct ulong1){x})
#define make_ulong2(x, y) ((struct ulong2){x, y})
#define make_ulong3(x, y, z) ((struct ulong3){x, y, z})
#define make_ulong4(x, y, z, w) ((struct ulong4){x, y, z, w})
#define make_longlong1(x) ((struct longlong1){x})
#define make_longlong2(x, y) ((struct longlong2){x, y})
#define make_longlong3(x, y, z) ((struct longlong3){x, y, z})
#define make_longlong4(x, y, z, w) ((struct longlong4){x, y, z, w})
#define make_ulonglong1(x) ((struct ulonglong1){x})
#define make_ulonglong2(x, y) ((struct ulonglong2){x, y})
#define make_ulonglong3(x, y, z) ((struct ulonglong3){x, y, z})
#define make_ulonglong4(x, y, z, w) ((struct ulonglong4){x, y, z, w})
#define make_float1(x) ((struct float1){x})
#define make_float2(x, y) ((struct float2){x, y})
#define make_float3(x, y, z) ((struct float3){x, y, z})
#define make_float4(x, y, z, w) ((struct float4){x, y, z, w})
#define make_double1(x) ((struct double1){x})
#define make_double2(x, y) ((struct double2){x, y})
#define make_double3(x, y, z) ((struct double3){x, y, z})
#define make_double4(x, y, z, w) ((struct double4){x, y, z, w})

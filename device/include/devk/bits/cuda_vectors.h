/* CUDA's vector types, with its sizes and alignments. uint3 is in <devk/cuda.h>. */

#define __DEVK_VECTOR(name, T, least_alignment, ...)                                               \
  typedef struct __attribute__((__aligned__(least_alignment))) name {                              \
    T __VA_ARGS__;                                                                                 \
  } name
__DEVK_VECTOR(char1, signed char, 1, x);
__DEVK_VECTOR(char2, signed char, 2, x, y);
__DEVK_VECTOR(char3, signed char, 1, x, y, z);
__DEVK_VECTOR(char4, signed char, 4, x, y, z, w);
__DEVK_VECTOR(uchar1, unsigned char, 1, x);
__DEVK_VECTOR(uchar2, unsigned char, 2, x, y);
__DEVK_VECTOR(uchar3, unsigned char, 1, x, y, z);
__DEVK_VECTOR(uchar4, unsigned char, 4, x, y, z, w);
__DEVK_VECTOR(short1, short, 1, x);
__DEVK_VECTOR(short2, short, 4, x, y);
__DEVK_VECTOR(short3, short, 1, x, y, z);
__DEVK_VECTOR(short4, short, 8, x, y, z, w);
__DEVK_VECTOR(ushort1, unsigned short, 1, x);
__DEVK_VECTOR(ushort2, unsigned short, 4, x, y);
__DEVK_VECTOR(ushort3, unsigned short, 1, x, y, z);
__DEVK_VECTOR(ushort4, unsigned short, 8, x, y, z, w);
__DEVK_VECTOR(int1, int, 1, x);
__DEVK_VECTOR(int2, int, 8, x, y);
__DEVK_VECTOR(int3, int, 1, x, y, z);
__DEVK_VECTOR(int4, int, 16, x, y, z, w);
__DEVK_VECTOR(uint1, unsigned, 1, x);
__DEVK_VECTOR(uint2, unsigned, 8, x, y);
__DEVK_VECTOR(uint4, unsigned, 16, x, y, z, w);
__DEVK_VECTOR(long1, long, 1, x);
__DEVK_VECTOR(long2, long, 16, x, y);
__DEVK_VECTOR(long3, long, 1, x, y, z);
__DEVK_VECTOR(long4, long, 16, x, y, z, w);
__DEVK_VECTOR(ulong1, unsigned long, 1, x);
__DEVK_VECTOR(ulong2, unsigned long, 16, x, y);
__DEVK_VECTOR(ulong3, unsigned long, 1, x, y, z);
__DEVK_VECTOR(ulong4, unsigned long, 16, x, y, z, w);
__DEVK_VECTOR(longlong1, long long, 1, x);
__DEVK_VECTOR(longlong2, long long, 16, x, y);
__DEVK_VECTOR(longlong3, long long, 1, x, y, z);
__DEVK_VECTOR(longlong4, long long, 16, x, y, z, w);
__DEVK_VECTOR(ulonglong1, unsigned long long, 1, x);
__DEVK_VECTOR(ulonglong2, unsigned long long, 16, x, y);
__DEVK_VECTOR(ulonglong3, unsigned long long, 1, x, y, z);
__DEVK_VECTOR(ulonglong4, unsigned long long, 16, x, y, z, w);
__DEVK_VECTOR(float1, float, 1, x);
__DEVK_VECTOR(float2, float, 8, x, y);
__DEVK_VECTOR(float3, float, 1, x, y, z);
__DEVK_VECTOR(float4, float, 16, x, y, z, w);
__DEVK_VECTOR(double1, double, 1, x);
__DEVK_VECTOR(double2, double, 16, x, y);
__DEVK_VECTOR(double3, double, 1, x, y, z);
__DEVK_VECTOR(double4, double, 16, x, y, z, w);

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

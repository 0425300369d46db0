/* CUDA's additions to <math.h>. */

typedef float __devk_unaryf(float);
typedef double __devk_unary(double);
__devk_unaryf cospif, erfinvf, exp10f, normcdff, rcbrtf, rsqrtf, sinpif;
__devk_unary cospi, erfinv, exp10, normcdf, rcbrt, rsqrt, sinpi;
void sincosf(float, float *, float *), sincos(double, double *, double *);
void sincospif(float, float *, float *), sincospi(double, double *, double *);
#define fdividef(a, b) ((float)(a) / (float)(b))

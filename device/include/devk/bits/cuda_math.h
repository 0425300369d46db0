/* CUDA's additions to <math.h>. */

float cospif(float);
double cospi(double);
float erfinvf(float);
double erfinv(double);
float exp10f(float);
double exp10(double);
float normcdff(float);
double normcdf(double);
float rcbrtf(float);
double rcbrt(double);
float rsqrtf(float);
double rsqrt(double);
float sinpif(float);
double sinpi(double);
void sincosf(float, float *, float *);
void sincos(double, double *, double *);
void sincospif(float, float *, float *);
void sincospi(double, double *, double *);
#define fdividef(a, b) ((float)(a) / (float)(b))

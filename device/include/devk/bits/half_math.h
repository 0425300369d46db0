/* Math on a 16-bit float or a pair of them, which <devk/cuda.h> leaves out as the names are short.
 */

#define hceil __builtin_elementwise_ceil
#define h2ceil hceil
#define hcos __builtin_elementwise_cos
#define h2cos hcos
#define hexp __builtin_elementwise_exp
#define h2exp hexp
#define hexp10 __builtin_elementwise_exp10
#define h2exp10 hexp10
#define hexp2 __builtin_elementwise_exp2
#define h2exp2 hexp2
#define hfloor __builtin_elementwise_floor
#define h2floor hfloor
#define hlog __builtin_elementwise_log
#define h2log hlog
#define hlog10 __builtin_elementwise_log10
#define h2log10 hlog10
#define hlog2 __builtin_elementwise_log2
#define h2log2 hlog2
#define hrint __builtin_elementwise_rint
#define h2rint hrint
#define hsin __builtin_elementwise_sin
#define h2sin hsin
#define hsqrt __builtin_elementwise_sqrt
#define h2sqrt hsqrt
#define htanh __builtin_elementwise_tanh
#define h2tanh htanh
#define htrunc __builtin_elementwise_trunc
#define h2trunc htrunc
#define hrcp(x) (1 / (x))
#define h2rcp hrcp
#define hrsqrt(x) (1 / hsqrt(x))
#define h2rsqrt hrsqrt

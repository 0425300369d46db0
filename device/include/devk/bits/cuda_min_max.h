/* CUDA's overloads of min, max and abs. They are functions, not macros, so that a program may have
 * a local variable or another overload of such a name. */

/* Takes a macro of (result, first parameter, second parameter). */
#define __DEVK_MIXED_PAIRS(each, T)                                                                \
  each(T, T, T) each(unsigned T, unsigned T, unsigned T) each(unsigned T, T, unsigned T)           \
      each(unsigned T, unsigned T, T)
#define __DEVK_MIN_MAX_TYPES(each)                                                                 \
  __DEVK_MIXED_PAIRS(each, int)                                                                    \
  __DEVK_MIXED_PAIRS(each, long)                                                                   \
  __DEVK_MIXED_PAIRS(each, long long)                                                              \
  each(float, float, float) each(double, double, double) each(double, float, double)               \
      each(double, double, float)

/* The parentheses keep a program's own macros out. With the condition, devk lets a program's own
 * function take the place of the one with its parameters. */
#define __DEVK_FALLBACK __attribute__((__overloadable__, __enable_if__(1, "")))
#define __DEVK_MIN_MAX(R, A, B) R(min)(A, B) __DEVK_FALLBACK, (max)(A, B)__DEVK_FALLBACK;
__DEVK_MIN_MAX_TYPES(__DEVK_MIN_MAX)

/* As under nvcc, abs does not cut its argument down to an int. */
#define __DEVK_ABS(R, T, name) R(abs)(T) __asm__("__nv_" #name) __DEVK_FALLBACK;
/* clang-format off */
__DEVK_ABS(int, int, abs) __DEVK_ABS(int, unsigned, abs)
__DEVK_ABS(long, long, labs) __DEVK_ABS(long, unsigned long, labs)
__DEVK_ABS(long long, long long, llabs) __DEVK_ABS(long long, unsigned long long, llabs)
__DEVK_ABS(float, float, fabsf) __DEVK_ABS(double, double, fabs)
/* clang-format on */

#define __DEVK_PICK(which, T, a, b) __builtin_elementwise_##which((T)(a), (T)(b))
#define umin(a, b) __DEVK_PICK(min, unsigned, a, b)
#define umax(a, b) __DEVK_PICK(max, unsigned, a, b)
#define llmin(a, b) __DEVK_PICK(min, long long, a, b)
#define llmax(a, b) __DEVK_PICK(max, long long, a, b)
#define ullmin(a, b) __DEVK_PICK(min, unsigned long long, a, b)
#define ullmax(a, b) __DEVK_PICK(max, unsigned long long, a, b)

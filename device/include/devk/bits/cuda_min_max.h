/* CUDA's overloads of min, max and abs. They are functions, not macros, so that a program may have
 * a local variable or another overload of such a name. */

/* clang-format off */
/* Takes a macro of (name, result, first parameter, second parameter). */
#define __DEVK_MIXED_PAIRS(name, each, T)                                                          \
  each(name, T, T, T) each(name, unsigned T, unsigned T, unsigned T)                               \
  each(name, unsigned T, T, unsigned T) each(name, unsigned T, unsigned T, T)
#define __DEVK_MIN_MAX(name, each)                                                                 \
  __DEVK_MIXED_PAIRS(name, each, int)                                                              \
  __DEVK_MIXED_PAIRS(name, each, long)                                                             \
  __DEVK_MIXED_PAIRS(name, each, long long)                                                        \
  each(name, float, float, float) each(name, double, double, double)                               \
  each(name, double, float, double) each(name, double, double, float)                              \
  struct __devk_semicolon
/* clang-format on */

/* The parentheses keep a program's own macros out. With the condition, devk lets a program's own
 * function take the place of the one with its parameters. */
#define __DEVK_FALLBACK __attribute__((__overloadable__, __enable_if__(1, "")))
#define __DEVK_OVERLOAD(name, R, A, B) R(name)(A, B) __DEVK_FALLBACK;
__DEVK_MIN_MAX(min, __DEVK_OVERLOAD);
__DEVK_MIN_MAX(max, __DEVK_OVERLOAD);

/* As under nvcc, abs does not cut its argument down to an int. */
#define __DEVK_ALIAS(name, R, T, symbol) R(name)(T) __asm__("__nv_" #symbol) __DEVK_FALLBACK
__DEVK_ALIAS(abs, int, int, abs);
__DEVK_ALIAS(abs, int, unsigned, abs);
__DEVK_ALIAS(abs, long, long, labs);
__DEVK_ALIAS(abs, long, unsigned long, labs);
__DEVK_ALIAS(abs, long long, long long, llabs);
__DEVK_ALIAS(abs, long long, unsigned long long, llabs);
__DEVK_ALIAS(abs, float, float, fabsf);
__DEVK_ALIAS(abs, double, double, fabs);

#define __DEVK_PICK(which, T, a, b) __builtin_elementwise_##which((T)(a), (T)(b))
#define umin(a, b) __DEVK_PICK(min, unsigned, a, b)
#define umax(a, b) __DEVK_PICK(max, unsigned, a, b)
#define llmin(a, b) __DEVK_PICK(min, long long, a, b)
#define llmax(a, b) __DEVK_PICK(max, long long, a, b)
#define ullmin(a, b) __DEVK_PICK(min, unsigned long long, a, b)
#define ullmax(a, b) __DEVK_PICK(max, unsigned long long, a, b)

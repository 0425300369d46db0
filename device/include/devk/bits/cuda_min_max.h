/* CUDA's overloads of min and max. They are functions, not macros, so that a program may have a
 * local variable or another overload of either name. */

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

/* The parentheses keep a program's own macros out. */
#define __DEVK_MIN_MAX(R, A, B) __attribute__((__overloadable__)) R(min)(A, B), (max)(A, B);
__DEVK_MIN_MAX_TYPES(__DEVK_MIN_MAX)

#define __DEVK_PICK(which, T, a, b) __builtin_elementwise_##which((T)(a), (T)(b))
#define umin(a, b) __DEVK_PICK(min, unsigned, a, b)
#define umax(a, b) __DEVK_PICK(max, unsigned, a, b)
#define llmin(a, b) __DEVK_PICK(min, long long, a, b)
#define llmax(a, b) __DEVK_PICK(max, long long, a, b)
#define ullmin(a, b) __DEVK_PICK(min, unsigned long long, a, b)
#define ullmax(a, b) __DEVK_PICK(max, unsigned long long, a, b)

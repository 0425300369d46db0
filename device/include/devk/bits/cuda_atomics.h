/* CUDA's atomics: relaxed, on any address, returning the old value. */

#define __DEVK_ATOMIC(how, scope, p, v)                                                            \
  __scoped_atomic_fetch_##how(p, v, __ATOMIC_RELAXED, __MEMORY_SCOPE_##scope)
#define __DEVK_EXCHANGE(scope, p, v)                                                               \
  __extension__({                                                                                  \
    __typeof_unqual__(*(p)) __new = (v), __old;                                                    \
    __scoped_atomic_exchange(p, &__new, &__old, __ATOMIC_RELAXED, __MEMORY_SCOPE_##scope);         \
    __old;                                                                                         \
  })
#define __DEVK_CAS(scope, p, expected, v)                                                          \
  __extension__({                                                                                  \
    __typeof_unqual__(*(p)) __old = (expected);                                                    \
    __scoped_atomic_compare_exchange_n(p, &__old, v, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED,        \
                                       __MEMORY_SCOPE_##scope);                                    \
    __old;                                                                                         \
  })

#ifdef __NVPTX__
/* Clang drops the scope here, and devk would then keep subnormals as it does for C's atomics. */
#define __DEVK_ADD(scope, p, v)                                                                    \
  _Generic(*(p),                                                                                   \
      float: __extension__({                                                                       \
        extern float __devk_atomic_add_float(void *, float);                                       \
        __devk_atomic_add_float((void *)(p), v);                                                   \
      }),                                                                                          \
      default: __DEVK_ATOMIC(add, scope, p, v))
/* Of LLVM's atomic instructions, only the compare-and-swap reaches beyond the device. */
#define __DEVK_SYSTEM_LOOP(p, v, update)                                                           \
  __extension__({                                                                                  \
    __typeof_unqual__(*(p)) __operand = (v), __old = 0, __new;                                     \
    __auto_type __cell = (p);                                                                      \
    do {                                                                                           \
      __new = __old;                                                                               \
      update;                                                                                      \
    } while (!__atomic_compare_exchange(__cell, &__old, &__new, 0, __ATOMIC_RELAXED,               \
                                        __ATOMIC_RELAXED));                                        \
    __old;                                                                                         \
  })
#define __DEVK_SYSTEM(how, p, v)                                                                   \
  __DEVK_SYSTEM_LOOP(p, v, __DEVK_ATOMIC(how, SINGLE, &__new, __operand))
#define atomicExch_system(p, v) __DEVK_SYSTEM_LOOP(p, v, __new = __operand)
#else
#define __DEVK_ADD(scope, p, v) __DEVK_ATOMIC(add, scope, p, v)
#define __DEVK_SYSTEM(how, p, v) __DEVK_ATOMIC(how, SYSTEM, p, v)
#define atomicExch_system(p, v) __DEVK_EXCHANGE(SYSTEM, p, v)
#endif

/* Every branch of a _Generic must compile, so each gets stand-ins for the types that it is not for.
 */
#define __DEVK_IF_PAIR(pair, scalar)                                                               \
  _Generic(__sum.__value, __half2: pair, __nv_bfloat162: pair, default: scalar)
#define __DEVK_ANY_ADD(scope, p, v)                                                                \
  __extension__({                                                                                  \
    extern unsigned __devk_atomic_add_half2(unsigned *, unsigned),                                 \
        __devk_atomic_add_bfloat162(unsigned *, unsigned);                                         \
    __auto_type __target = (p);                                                                    \
    union {                                                                                        \
      __typeof_unqual__(*__target) __value;                                                        \
      unsigned __bits;                                                                             \
    } __sum = {.__value = (v)};                                                                    \
    __DEVK_IF_PAIR((__sum.__bits = _Generic(__sum.__value,                                         \
                        __half2: __devk_atomic_add_half2,                                          \
                        default: __devk_atomic_add_bfloat162)((unsigned *)__target, __sum.__bits), \
                    __sum.__value),                                                                \
                   __DEVK_ADD(scope, __DEVK_IF_PAIR(&__sum.__bits, __target),                      \
                              __DEVK_IF_PAIR(0, __sum.__value)));                                  \
  })

#define atomicAdd(p, v) __DEVK_ANY_ADD(DEVICE, p, v)
#define atomicAdd_block(p, v) __DEVK_ANY_ADD(WRKGRP, p, v)
#define atomicSub(p, v) __DEVK_ATOMIC(sub, DEVICE, p, v)
#define atomicMin(p, v) __DEVK_ATOMIC(min, DEVICE, p, v)
#define atomicMax(p, v) __DEVK_ATOMIC(max, DEVICE, p, v)
#define atomicAnd(p, v) __DEVK_ATOMIC(and, DEVICE, p, v)
#define atomicOr(p, v) __DEVK_ATOMIC(or, DEVICE, p, v)
#define atomicXor(p, v) __DEVK_ATOMIC(xor, DEVICE, p, v)
#define atomicInc(p, v) __DEVK_ATOMIC(uinc, DEVICE, p, v)
#define atomicDec(p, v) __DEVK_ATOMIC(udec, DEVICE, p, v)
#define atomicExch(p, v) __DEVK_EXCHANGE(DEVICE, p, v)
#define atomicCAS(p, expected, v) __DEVK_CAS(DEVICE, p, expected, v)
#define atomicSub_block(p, v) __DEVK_ATOMIC(sub, WRKGRP, p, v)
#define atomicMin_block(p, v) __DEVK_ATOMIC(min, WRKGRP, p, v)
#define atomicMax_block(p, v) __DEVK_ATOMIC(max, WRKGRP, p, v)
#define atomicAnd_block(p, v) __DEVK_ATOMIC(and, WRKGRP, p, v)
#define atomicOr_block(p, v) __DEVK_ATOMIC(or, WRKGRP, p, v)
#define atomicXor_block(p, v) __DEVK_ATOMIC(xor, WRKGRP, p, v)
#define atomicInc_block(p, v) __DEVK_ATOMIC(uinc, WRKGRP, p, v)
#define atomicDec_block(p, v) __DEVK_ATOMIC(udec, WRKGRP, p, v)
#define atomicExch_block(p, v) __DEVK_EXCHANGE(WRKGRP, p, v)
#define atomicCAS_block(p, expected, v) __DEVK_CAS(WRKGRP, p, expected, v)
#define atomicAdd_system(p, v) __DEVK_SYSTEM(add, p, v)
#define atomicSub_system(p, v) __DEVK_SYSTEM(sub, p, v)
#define atomicMin_system(p, v) __DEVK_SYSTEM(min, p, v)
#define atomicMax_system(p, v) __DEVK_SYSTEM(max, p, v)
#define atomicAnd_system(p, v) __DEVK_SYSTEM(and, p, v)
#define atomicOr_system(p, v) __DEVK_SYSTEM(or, p, v)
#define atomicXor_system(p, v) __DEVK_SYSTEM(xor, p, v)
#define atomicInc_system(p, v) __DEVK_SYSTEM(uinc, p, v)
#define atomicDec_system(p, v) __DEVK_SYSTEM(udec, p, v)
#define atomicCAS_system(p, expected, v) __DEVK_CAS(SYSTEM, p, expected, v)

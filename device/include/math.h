/* C99's mathematics. No function sets errno or raises an exception flag. */
#ifndef _DEVK_MATH_H
#define _DEVK_MATH_H

/* Clang knows these functions, and devk lets it declare each at its first use, which is far
 * cheaper. */
#ifndef __DEVK_DECLARES_ON_USE
#define __DEVK_REAL float
#define __DEVK_NAME(name) name##f
#include <devk/bits/math_functions.h>
#define __DEVK_REAL double
#define __DEVK_NAME(name) name
#include <devk/bits/math_functions.h>
#define __DEVK_REAL long double
#define __DEVK_NAME(name) name##l
#include <devk/bits/math_functions.h>
#endif

/* devk leaves this out if a source cannot name any of it; see codegen/header_parts.c. */
#ifndef __DEVK_NO_MATH_EXTRAS
#include <devk/bits/math_extras.h>
#endif

#endif

/* C99's functions for each floating type. */

#define __DEVK_REAL float
#define __DEVK_NAME(name) name##f
#include <devk/bits/math_functions.h>
#define __DEVK_REAL double
#define __DEVK_NAME(name) name
#include <devk/bits/math_functions.h>
#define __DEVK_REAL long double
#define __DEVK_NAME(name) name##l
#include <devk/bits/math_functions.h>

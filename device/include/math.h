/* C99's mathematics. No function sets errno or raises an exception flag. devk parses only the
 * items that a source needs; see codegen/header_index.c for the form that they keep to. */
#ifndef _DEVK_MATH_H
#define _DEVK_MATH_H

/* Clang knows these functions, and devk lets it declare each at its first use, which is far
 * cheaper. */
#ifndef __DEVK_DECLARES_ON_USE
#include <devk/bits/math_declarations.h>
#endif

#include "devk/bits/math_extras.h"

#endif

/* As with glibc, a strict -std= leaves the names of POSIX to the program unless it asks for them.
 */
#ifndef __DEVK_POSIX
#if !defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE ||                \
    defined _DEFAULT_SOURCE || defined _GNU_SOURCE
#define __DEVK_POSIX 1
#else
#define __DEVK_POSIX 0
#endif
#endif

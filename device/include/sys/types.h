/* The POSIX types that portable libraries use. */
#ifndef _DEVK_SYS_TYPES_H
#define _DEVK_SYS_TYPES_H

#include <stddef.h>
#include <stdint.h>

typedef long ssize_t, off_t, time_t, clock_t;
typedef int pid_t;
typedef unsigned mode_t, uid_t, gid_t;
typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_short, u_int16_t;
typedef unsigned u_int, u_int32_t;
typedef unsigned long u_long, u_int64_t;

#endif

/* POSIX's additions to <string.h>. */
#ifndef _DEVK_STRINGS_H
#define _DEVK_STRINGS_H

#include <stddef.h>

int bcmp(const void *, const void *, size_t);
void bzero(void *, size_t);
int ffs(int);
int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);

#endif

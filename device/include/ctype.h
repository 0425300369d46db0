/* Character classes of the "C" locale. */
#ifndef _DEVK_CTYPE_H
#define _DEVK_CTYPE_H

int isalnum(int), isalpha(int), isascii(int), isblank(int), iscntrl(int), isdigit(int),
    isgraph(int), islower(int), isprint(int), ispunct(int), isspace(int), isupper(int),
    isxdigit(int), tolower(int), toupper(int);

#endif

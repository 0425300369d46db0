/* A kernel can print to standard output and to strings. The rest is for host code in the file. */
#ifndef _DEVK_STDIO_H
#define _DEVK_STDIO_H

#include <stddef.h>

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 238328
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

int printf(const char *__restrict, ...);
int vprintf(const char *__restrict, __builtin_va_list);
int puts(const char *);
int putchar(int);
int sprintf(char *__restrict, const char *__restrict, ...);
int snprintf(char *__restrict, size_t, const char *__restrict, ...);
int vsprintf(char *__restrict, const char *__restrict, __builtin_va_list);
int vsnprintf(char *__restrict, size_t, const char *__restrict, __builtin_va_list);

/* Host only. */
typedef struct _IO_FILE FILE;
typedef struct {
  long __position, __state;
} fpos_t;

extern FILE *stdin, *stdout, *stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

FILE *fopen(const char *__restrict, const char *__restrict);
FILE *freopen(const char *__restrict, const char *__restrict, FILE *__restrict);
FILE *tmpfile(void);
char *tmpnam(char *);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fgetc(FILE *), getc(FILE *);
int fputc(int, FILE *), putc(int, FILE *), ungetc(int, FILE *);
void clearerr(FILE *), rewind(FILE *);
int getchar(void);
int remove(const char *);
int rename(const char *, const char *);
void perror(const char *);
void setbuf(FILE *__restrict, char *__restrict);
int setvbuf(FILE *__restrict, char *__restrict, int, size_t);
char *fgets(char *__restrict, int, FILE *__restrict);
int fputs(const char *__restrict, FILE *__restrict);
size_t fread(void *__restrict, size_t, size_t, FILE *__restrict);
size_t fwrite(const void *__restrict, size_t, size_t, FILE *__restrict);
int fgetpos(FILE *__restrict, fpos_t *__restrict);
int fsetpos(FILE *, const fpos_t *);
int fseek(FILE *, long, int);
long ftell(FILE *);
int fprintf(FILE *__restrict, const char *__restrict, ...);
int vfprintf(FILE *__restrict, const char *__restrict, __builtin_va_list);
int scanf(const char *__restrict, ...);
int fscanf(FILE *__restrict, const char *__restrict, ...);
int sscanf(const char *__restrict, const char *__restrict, ...);
int vscanf(const char *__restrict, __builtin_va_list);
int vfscanf(FILE *__restrict, const char *__restrict, __builtin_va_list);
int vsscanf(const char *__restrict, const char *__restrict, __builtin_va_list);

#include <devk/bits/features.h>
#if __DEVK_POSIX
#define __need_va_list
#include <stdarg.h>
typedef long ssize_t;
FILE *fdopen(int, const char *);
int fileno(FILE *);
ssize_t getline(char **__restrict, size_t *__restrict, FILE *__restrict);
#endif

#endif

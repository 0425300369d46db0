/* Standard output, over the target's vprintf. */
#include <stdarg.h>
#include <stdio.h>

int printf(const char *restrict format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int result = vprintf(format, arguments);
  va_end(arguments);
  return result;
}

int puts(const char *text) { return printf("%s\n", text) < 0 ? EOF : 1; }
int putchar(int c) { return printf("%c", c) < 0 ? EOF : (unsigned char)c; }

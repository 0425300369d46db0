// snprintf and strtod, on chosen and on random numbers.
#include "program.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef ROUNDS
#define ROUNDS 3
#endif

static char text[1400];
#define PRINTED(...) (NUMBER(snprintf(text, sizeof text + zero, __VA_ARGS__)), TEXT(text))

static void parse(const char *number) {
  char *end;
  errno = 0;
  NUMBER(strtod(number, &end));
  NUMBER(errno * 10000 + (end - number));
  errno = 0;
  NUMBER(strtof(number, NULL));
  NUMBER(errno);
}

static void parse_chosen(void) {
  static const char all[] =
      "| .|-.e1|+1.e|1e+|-0|0x|0x.8p|0X1.8P-1z| -INFINITE|infinity|nan(a_1)|nan(|000.00125e3|1e23|"
      "9007199254740993|9007199254740993.00000000000000000001|1.00000005960464477539062|"
      "0x1.00000000000008000001|0x1.fffffffffffff8p1023|0x1p-1075|0x1.8p-1075|0x1p-149|3."
      "4028236e38|"
      "1e999999999999|0e999999999999|1e-999|7.0064923216240854e-46|123456789012345678901234567890";
  for (const char *at = all + zero; at; at = strchr(at, '|'))
    parse(++at);
}

static void print_integers(int n) {
  short count = 0;
  PRINTED("%d|%5i|%-5u|%05d|%+.3d|% d|%.0d|%08.3d", n, n, n, n, n, n, n, n);
  PRINTED("%#x|%#010X|%#o|%#.5o|%#.0o|%hhd|%hu|%*d", n, n, n, n, n, n, n, -6, n);
  PRINTED("%ld|%llx|%zu|%hn%c|%3c|%%|%.*s|%-5s|", n * (1L << 32), -1LL * n, sizeof n, &count, 'a',
          'b', 2, "xyz", "s");
  NUMBER(count);
}

static void print_real(double x) {
  PRINTED("%f|%.0f|%#.0f|%012.2f|%e|%+.0E|%g|%#G|%-8.0g|", x, x, x, x, x, x, x, x, x);
  PRINTED("%a|%.0a|%015.3A|%.15a|%.17g", x, x, x, x, x);
}

static void print_chosen(void) {
  static const double reals[] = {0,    -0.0,   0.5,    1.5,      2.5,       -0.005, 99.996,
                                 1e-5, 0.0001, 123456, 999999.4, -INFINITY, NAN,    1e22};
  for (size_t i = zero; i < sizeof reals / sizeof *reals; i++)
    print_real(reals[i]);
  for (int n = zero; n > -300000; n = n * -57 + 8)
    print_integers(n);
  PRINTED("%p %p %a %.3e", (void *)0x1f0, NULL, DBL_TRUE_MIN, DBL_MAX);
  NUMBER(snprintf(NULL, zero, "%40d", 1) + snprintf(text, 4 + zero, "%s", "abcdef"));
  TEXT(text);
  NUMBER(sprintf(text, "%d", zero) + atof("2.5" + zero));
}

// Midpoints between floats, exactly and with a last digit more or less.
static void round_trips(void) {
  uint64_t state = 1;
  for (int i = 0; i < ROUNDS; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    double x = ldexp((double)(state >> 11),
                     (int)(state >> 8 & 0xfff) % (i < 4 ? 120 : 2130) - (i < 4 ? 100 : 1150));
    print_real(x);
    PRINTED("%.*e", (int)(state >> 40) % 30, x);
    parse(text);
    float single = ldexpf((float)(state >> 40), (int)(state >> 20 & 0xff) - 170);
    PRINTED("%.120g", ((double)single + nextafterf(single, INFINITY)) / 2);
    parse(text);
  }
}

static void run(void) {
  parse_chosen();
  print_chosen();
  round_trips();
}

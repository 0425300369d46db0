static int level = 9;
int scale(int v) { return 10 * v; }
int other_level(void) { return level++; }
[[clang::device_kernel]] static void from_c(int *p) { *p = level; }

// The cache, as an application that keeps its compiler handle sees it.
#include "tests/unit/suite.h"

#include <devk/devk.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void expect(devk_compiler *compiler, const char *header, bool cached, const char *store) {
  devk_source sources[] = {
      {"k.c", "#include \"v.h\"\n[[clang::device_kernel]] void k(int *p) { *p = V; }", 0},
      {"v.h", header, 0}};
  devk_result *result = devk_compile(compiler, sources, 2, NULL, 0);
  ck_assert_msg(devk_result_ok(result), "%s", devk_result_log(result));
  ck_assert_int_eq(devk_result_cached(result), cached);
  ck_assert_ptr_nonnull(strstr(devk_result_code(result, NULL), store));
  size_t count;
  ck_assert_str_eq(devk_result_kernels(result, &count)->params->type, "int *");
  devk_result_destroy(result);
}

START_TEST(a_hit_starts_no_worker_and_follows_headers_in_memory) {
  char folder[] = "/tmp/devk-cache-XXXXXX";
  ck_assert_ptr_nonnull(mkdtemp(folder));
  setenv("DEVK_CACHE_DIR", folder, true);
  devk_compiler *compiler = devk_compiler_create();
  expect(compiler, "#define V 41", false, ", 41;");
  expect(compiler, "#define V 42", false, ", 42;");
  devk_compiler_destroy(compiler);

  compiler = devk_compiler_create();
  expect(compiler, "#define V 41", true, ", 41;");
  ck_assert_int_eq(waitpid(-1, NULL, WNOHANG), -1);
  devk_compiler_destroy(compiler);

  devk_cache_stats removed;
  ck_assert(devk_cache_clear(&removed));
  ck_assert_uint_eq(removed.results, 2);
  ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_hit_starts_no_worker_and_follows_headers_in_memory);
}

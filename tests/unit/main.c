#include "tests/unit/suite.h"

#include <stdlib.h>

int main(void) {
  Suite *suite = suite_create("devk");
  TCase *tests = tcase_create("all");
  add_tests(tests);
  suite_add_tcase(suite, tests);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_NORMAL);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

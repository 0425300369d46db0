// Each test program defines its tests in this function; main.c runs them.
#pragma once

#include <check.h>

void add_tests(TCase *tests);

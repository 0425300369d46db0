// What generated code asks of the runtime, apart from waiting.
#include "runtime/cpu/cpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct cpu_thread *__devk_cpu_self(void) {
  return &this_worker->units[this_worker->current].thread;
}

void __devk_cpu_exit(void) {
  _longjmp(this_worker->units[this_worker->current].fiber->unit_ended, 1);
}

unsigned __devk_cpu_space(const void *address) {
  const struct worker *worker = this_worker;
  if (region_holds(worker->shared, address))
    return CPU_SHARED;
  return region_holds(worker->frames, address) ||
                 stack_holds(worker->units[worker->current].fiber->stack, address)
             ? CPU_STACK
             : CPU_GLOBAL;
}

void __devk_cpu_trap(unsigned thread, cpu_site_ref site) {
  fail_at(this_worker, site, thread, "the kernel trapped");
}

void __devk_cpu_assertion(unsigned thread, const char *condition, const char *file, unsigned line) {
  abandon(this_worker, runtime_error(DEVK_ERROR_KERNEL, "%s:%u: error: %s: assertion '%s' failed",
                                     file, line, name_thread(this_worker, thread).text, condition));
}

// A kernel's long double is a double, so the host must not see the L that announces one.
static void drop_long_doubles(char *format) {
  for (char *at = format; (at = strchr(at, '%')); at += *at != 0) {
    at += 1 + strspn(at + 1, "-+ #'0123456789.*$");
    if (*at == 'L')
      *at = 'l';
  }
}

int __devk_cpu_print(const char *format, va_list arguments) {
  char *copy = format ? strdup(format) : NULL;
  if (!copy)
    return -1;
  drop_long_doubles(copy);
  int result = vprintf(copy, arguments);
  free(copy);
  return result;
}

void *__devk_cpu_allocate(unsigned long size) {
  return this_worker->checker ? check_allocate(size) : malloc(size);
}

void __devk_cpu_release(unsigned thread, void *address, cpu_site_ref site) {
  if (this_worker->checker)
    check_release(this_worker, thread, address, site);
  else
    free(address);
}

int *__devk_cpu_error_number(unsigned thread) { return &this_worker->error_numbers[thread]; }

long __devk_cpu_cycles(void) { return (long)__builtin_ia32_rdtsc(); }

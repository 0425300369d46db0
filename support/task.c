#include "support/task.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>

// Address space only: pages are used as the recursion reaches them.
enum { STACK_SIZE = 256 << 20, GUARD_SIZE = 4 << 20, SIGNAL_STACK_SIZE = 128 << 10 };

static _Thread_local uintptr_t stack_top;

size_t task_stack_used(void) {
  return stack_top ? stack_top - (uintptr_t)__builtin_frame_address(0) : 0;
}

bool task_overflowed_at(const void *address) {
  size_t depth = stack_top - (uintptr_t)address;
  return stack_top && depth > STACK_SIZE - GUARD_SIZE && depth < STACK_SIZE + GUARD_SIZE;
}

static void await(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0)
    continue;
}

static void *serve(void *argument) {
  char signal_stack[SIGNAL_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  stack_top = (uintptr_t)__builtin_frame_address(0);
  for (struct task *task = argument;; sem_post(&task->done)) {
    await(&task->begun);
    task->function(task->argument);
  }
  return NULL;
}

static bool launch(struct task *task) {
  sem_init(&task->begun, 0, 0);
  sem_init(&task->done, 0, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  pthread_attr_setguardsize(&attributes, GUARD_SIZE);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread;
  task->started = pthread_create(&thread, &attributes, serve, task) == 0;
  pthread_attr_destroy(&attributes);
  return task->started;
}

void task_start(struct task *task, void (*function)(void *), void *argument) {
  task_wait(task);
  if (!task->started && !launch(task)) {
    function(argument);
    return;
  }
  task->function = function;
  task->argument = argument;
  task->busy = true;
  sem_post(&task->begun);
}

void task_wait(struct task *task) {
  if (task->busy)
    await(&task->done);
  task->busy = false;
}

unsigned thread_limit(unsigned jobs) {
  cpu_set_t cores;
  if (jobs)
    return jobs;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

// A thread that stays warm and runs one function at a time, on a stack deep enough for Clang.
#pragma once

#include <semaphore.h>
#include <stdbool.h>
#include <stddef.h>

// All zeros is a thread that has not started. It must live as long as the process.
struct task {
  bool started, busy;
  sem_t begun, done;
  void (*function)(void *);
  void *argument;
};

// Waits for the function before it, if any. If no thread can be made, the call runs it at once.
void task_start(struct task *task, void (*function)(void *), void *argument);
void task_wait(struct task *task);
// These two ask about the calling thread's stack, and give 0 if the thread is no task's. A signal
// handler has a stack of its own there.
size_t task_stack_used(void);
bool task_overflowed_at(const void *address);
// `jobs` is the value of -j, or 0 for all the cores that this process may use.
unsigned thread_limit(unsigned jobs);

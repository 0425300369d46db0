// What the parts of the cpu device share. A launch's blocks are dealt to workers, one for each
// core. A worker runs one block at a time, as units: a thread, a vector of threads, or the whole
// block. A unit that has to wait keeps a stack of its own, and the worker turns to another.
#pragma once

#include "runtime/backend.h"
#include "support/cpu_abi.h"

#include <stdatomic.h>

// Each stack takes two of the 65,530 mappings that Linux allows a process by default.
enum { MOST_STACKS = 16384, WARPS = CPU_MAX_THREADS / CPU_WARP };

struct launch {
  const devk_function *function;
  const struct cpu_module *module;
  const struct cpu_code *code;
  struct cpu_block block; // what all blocks have in common
  size_t dynamic_shared_bytes, argument_bytes, frame_bytes;
  unsigned unit_count, worker_count;
  uint64_t block_count, chunk;
  char **stacks; // `unit_count` for each worker; null until first used
  _Atomic uint64_t next_block;
  _Atomic(devk_error *) error; // the first
};

// Lies on the fiber's own stack.
struct fiber {
  char *stack;
  jmp_buf unit_ended;
};

struct unit {
  struct fiber *fiber;
  struct cpu_thread thread;
  void *context; // where it resumes; null until it has started
  // What it passed to the barrier or warp operation that it waits at.
  unsigned operation, mask, value, lane;
  cpu_site_ref site;
  unsigned result, polls;
};

// A set of units, a word for each warp.
typedef uint32_t unit_set[WARPS];

// Memory that a worker keeps from one launch to the next.
struct region {
  char *start;
  size_t size;
};

struct worker {
  struct launch *launch;
  struct cpu_block block;
  uint64_t next_block, end_block; // its share of the grid
  unsigned current, live_count, word_count;
  unit_set live, ready, at_barrier, in_warp;
  unsigned arrivals, votes, barrier_result;
  void *home; // the context of its own thread
  char **stacks;
  unsigned stack_count, idle_count;
  char *idle_stacks[CPU_MAX_THREADS];
  struct region shared, frames;
  struct checker *checker; // null unless the code was built with --check
  struct unit units[CPU_MAX_THREADS];
  int error_numbers[CPU_MAX_THREADS];
};

// Null outside a launch.
[[gnu::tls_model("initial-exec")]] extern _Thread_local struct worker *this_worker;

// pool.c: the threads start on first need, and the caller is the first worker.
struct pool *pool_create(unsigned size);
void pool_run(struct pool *pool, struct launch *launch);
void pool_destroy(struct pool *pool);

// schedule.c
void run_blocks(struct worker *worker, struct launch *launch, unsigned index);
void release_regions(struct worker *worker);
// Runs other units until the current one is ready again.
void suspend(struct worker *worker);
// Ends the launch with this error, unless it has one already.
[[noreturn]] void abandon(struct worker *worker, devk_error *error);
// "thread (1,0,0) of block (2,0,0) in kernel 'name'"
struct thread_name {
  char text[320];
} name_thread(const struct worker *worker, unsigned thread);
// Ends the launch with "PLACE: error: MESSAGE, in THREAD".
[[noreturn, gnu::format(printf, 4, 5)]] void fail_at(struct worker *worker, cpu_site_ref site,
                                                     unsigned thread, const char *format, ...);

// sync.c: releases those that waited for the current unit, which has just ended.
void stop_waiting_for(struct worker *worker);
// With no unit ready: lets lanes that only wait to converge go on, or reports a deadlock.
void resolve_stall(struct worker *worker);

// fiber.c
char *stack_create(void);
void stack_destroy(char *stack);
bool stack_holds(const char *stack, const void *address);
// A context that calls `function`, which never returns. `index` tells a worker's stacks apart.
void *context_create(char *stack, unsigned index, void (*function)(char *stack));
void context_switch(void **save, void *load);

// check.c: false if memory has run out.
bool check_begin_launch(struct worker *worker);
void check_end_launch(struct worker *worker);
void check_begin_block(struct worker *worker);

// check_sync.c: a barrier is about to open, or a group of single threads to exchange values.
void check_barrier(struct worker *worker);
void check_group(struct worker *worker, unsigned warp, uint32_t group);

// check_heap.c: malloc and free.
void *check_allocate(size_t size);
void check_release(struct worker *worker, unsigned thread, void *address, cpu_site_ref site);

// services.c, but for the three that sync.c has and the checks.
CPU_SERVICES(CPU_SERVICE_FUNCTION)

static inline bool region_holds(struct region region, const void *address) {
  return (uintptr_t)address - (uintptr_t)region.start < region.size;
}

static inline uint32_t unit_bit(unsigned unit) { return 1U << unit % CPU_WARP; }

#define EACH_LANE(lane, set)                                                                       \
  for (uint32_t lane##_rest = (set), lane;                                                         \
       lane##_rest && (lane = (unsigned)__builtin_ctz(lane##_rest), true);                         \
       lane##_rest &= lane##_rest - 1)

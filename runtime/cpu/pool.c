// The threads that run blocks. A launch waits only for those that joined it in time, so a short one
// never waits for a thread to wake.
#include "runtime/cpu/cpu.h"

#include <signal.h>
#include <stdlib.h>

struct member {
  struct pool *pool;
  pthread_t thread;
  struct worker worker;
  char signal_stack[64 << 10]; // lets an application's handler report a stack overflow
};

struct pool {
  pthread_mutex_t lock;
  pthread_cond_t posted, finished;
  struct launch *launch; // null once it takes no more workers
  uint64_t launch_number;
  unsigned size, started, joined, busy; // these count the caller, but for `busy`
  bool closing;
  struct member members[];
};

static void *serve(void *argument) {
  struct member *member = argument;
  struct pool *pool = member->pool;
  stack_t before; // a sanitizer frees the thread's own when the thread ends
  sigaltstack(&(stack_t){member->signal_stack, 0, sizeof member->signal_stack}, &before);
  pthread_mutex_lock(&pool->lock);
  for (uint64_t served = 0; !pool->closing;) {
    struct launch *launch = pool->launch;
    if (!launch || served == pool->launch_number || pool->joined == launch->worker_count) {
      pthread_cond_wait(&pool->posted, &pool->lock);
      continue;
    }
    served = pool->launch_number;
    unsigned index = pool->joined++;
    pool->busy++;
    pthread_mutex_unlock(&pool->lock);
    run_blocks(&member->worker, launch, index);
    pthread_mutex_lock(&pool->lock);
    if (!--pool->busy)
      pthread_cond_signal(&pool->finished);
  }
  pthread_mutex_unlock(&pool->lock);
  sigaltstack(&before, NULL);
  return NULL;
}

struct pool *pool_create(unsigned size) {
  struct pool *pool = calloc(1, sizeof *pool + size * sizeof *pool->members);
  if (!pool)
    return NULL;
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->posted, NULL);
  pthread_cond_init(&pool->finished, NULL);
  pool->size = size;
  pool->started = 1;
  return pool;
}

// The launch goes on with fewer workers if the system has no more threads to give.
static void start_threads(struct pool *pool, unsigned count) {
  for (; pool->started < count; pool->started++) {
    struct member *member = &pool->members[pool->started];
    member->pool = pool;
    if (pthread_create(&member->thread, NULL, serve, member))
      return;
  }
}

static void post(struct pool *pool, struct launch *launch) {
  start_threads(pool, launch->worker_count);
  pthread_mutex_lock(&pool->lock);
  pool->launch = launch;
  pool->launch_number++;
  pool->joined = 1;
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&pool->posted);
}

void pool_run(struct pool *pool, struct launch *launch) {
  if (launch->worker_count > 1)
    post(pool, launch);
  run_blocks(&pool->members[0].worker, launch, 0);
  pthread_mutex_lock(&pool->lock);
  pool->launch = NULL;
  while (pool->busy)
    pthread_cond_wait(&pool->finished, &pool->lock);
  pthread_mutex_unlock(&pool->lock);
}

void pool_destroy(struct pool *pool) {
  if (!pool)
    return;
  pthread_mutex_lock(&pool->lock);
  pool->closing = true;
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&pool->posted);
  for (unsigned i = 0; i < pool->started; i++) {
    struct member *member = &pool->members[i];
    if (i)
      pthread_join(member->thread, NULL);
    release_regions(&member->worker);
  }
  free(pool);
}

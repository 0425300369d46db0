// One worker's part of a launch. Units take turns in a ring. A fiber whose unit ends goes straight
// on with one that has not started, so a kernel that never waits uses one stack for the whole grid.
#include "runtime/cpu/cpu.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

_Thread_local struct worker *this_worker;

static void record_error(struct launch *launch, devk_error *error) {
  devk_error *none = NULL;
  if (!atomic_compare_exchange_strong(&launch->error, &none, error))
    devk_error_destroy(error);
}

[[noreturn]] static void go_home(struct worker *worker) {
  void *ended;
  context_switch(&ended, worker->home);
  __builtin_unreachable();
}

void abandon(struct worker *worker, devk_error *error) {
  record_error(worker->launch, error);
  go_home(worker);
}

struct thread_name name_thread(const struct worker *worker, unsigned thread) {
  const unsigned *size = worker->block.size, *block = worker->block.id;
  struct thread_name name;
  snprintf(name.text, sizeof name.text, "thread (%u,%u,%u) of block (%u,%u,%u) in kernel '%s'",
           thread % size[0], thread / size[0] % size[1], thread / size[0] / size[1], block[0],
           block[1], block[2], worker->launch->function->name);
  return name;
}

void fail_at(struct worker *worker, cpu_site_ref site, unsigned thread, const char *format, ...) {
  char message[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  const char *place = site->place;
  abandon(worker, runtime_error(DEVK_ERROR_KERNEL, "%s%s%s: %s", place, *place ? ": error: " : "",
                                name_thread(worker, thread).text, message));
}

// Shares are taken in order, so a block that waits for an earlier one never waits in vain.
static bool take_share(struct worker *worker) {
  struct launch *launch = worker->launch;
  uint64_t first = atomic_fetch_add(&launch->next_block, launch->chunk);
  if (first >= launch->block_count)
    return false;
  worker->next_block = first;
  worker->end_block =
      launch->block_count - first < launch->chunk ? launch->block_count : first + launch->chunk;
  for (int axis = 0; axis < 3; first /= worker->block.grid[axis++])
    worker->block.id[axis] = (unsigned)(first % worker->block.grid[axis]);
  return true;
}

static bool advance_block(struct worker *worker) {
  if (atomic_load_explicit(&worker->launch->error, memory_order_relaxed))
    return false;
  if (worker->checker)
    check_begin_block(worker);
  if (++worker->next_block >= worker->end_block)
    return take_share(worker);
  for (int axis = 0; axis < 3 && ++worker->block.id[axis] == worker->block.grid[axis]; axis++)
    worker->block.id[axis] = 0;
  return true;
}

static bool begin_block(struct worker *worker) {
  if (!advance_block(worker))
    return false;
  unsigned count = worker->live_count = worker->launch->unit_count;
  for (unsigned word = 0; word < worker->word_count; word++, count -= CPU_WARP)
    worker->live[word] = worker->ready[word] = count < CPU_WARP ? unit_bit(count) - 1 : ~0U;
  worker->current = 0;
  return true;
}

// Makes the next ready unit after the current one, round the ring, the current one.
static inline struct unit *take_turn(struct worker *worker) {
  unsigned word = worker->current / CPU_WARP;
  uint32_t later = worker->ready[word] & -unit_bit(worker->current) << 1;
  for (unsigned steps = 0; !later; steps++) {
    if (steps == worker->word_count) {
      resolve_stall(worker);
      steps = 0;
    }
    word = word + 1 == worker->word_count ? 0 : word + 1;
    later = worker->ready[word];
  }
  worker->current = word * CPU_WARP + (unsigned)__builtin_ctz(later);
  return &worker->units[worker->current];
}

// Returns whether the unit whose turn it now is has yet to start.
static bool end_unit(struct worker *worker) {
  unsigned index = worker->current;
  worker->units[index].context = NULL;
  worker->ready[index / CPU_WARP] &= ~unit_bit(index);
  worker->live[index / CPU_WARP] &= ~unit_bit(index);
  if (--worker->live_count) {
    stop_waiting_for(worker);
    return !take_turn(worker)->context;
  }
  if (!begin_block(worker))
    go_home(worker);
  return true;
}

[[noreturn]] static void run_whole_blocks(struct worker *worker, struct fiber *fiber) {
  worker->units[0].fiber = fiber;
  do
    worker->launch->code->run(&worker->block, worker->frames.start, 0, 0, 0);
  while (advance_block(worker));
  go_home(worker);
}

static void fiber_main(char *stack) {
  struct worker *worker = this_worker;
  struct fiber fiber;
  fiber.stack = stack;
  if (!worker->launch->code->needs_fibers)
    run_whole_blocks(worker, &fiber);
  if (!_setjmp(fiber.unit_ended) || end_unit(worker)) {
    do {
      struct unit *unit = &worker->units[worker->current];
      unit->fiber = &fiber;
      worker->launch->code->run(&worker->block, NULL, unit->thread.id[0], unit->thread.id[1],
                                unit->thread.id[2]);
    } while (end_unit(worker));
  }
  void *ended;
  worker->idle_stacks[worker->idle_count++] = stack;
  context_switch(&ended, worker->units[worker->current].context);
}

// Null if memory has run out.
static void *start_fiber(struct worker *worker) {
  if (worker->idle_count)
    return context_create(worker->idle_stacks[--worker->idle_count], worker->current, fiber_main);
  char **stack = &worker->stacks[worker->stack_count++];
  if (!*stack && !(*stack = stack_create()))
    return NULL;
  return context_create(*stack, worker->current, fiber_main);
}

void suspend(struct worker *worker) {
  struct unit *from = &worker->units[worker->current], *to = take_turn(worker);
  if (to == from)
    return;
  void *context = to->context ? to->context : start_fiber(worker);
  if (!context)
    abandon(worker, out_of_memory());
  context_switch(&from->context, context);
}

static void release(struct region *region) {
  if (region->size)
    munmap(region->start, region->size);
  *region = (struct region){0};
}

void release_regions(struct worker *worker) {
  release(&worker->shared);
  release(&worker->frames);
}

static bool reserve(struct region *region, size_t size) {
  if (size <= region->size)
    return true;
  release(region);
  char *start =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start != MAP_FAILED)
    *region = (struct region){start, size};
  return region->size;
}

static void lay_out_units(struct worker *worker) {
  const struct launch *launch = worker->launch;
  struct cpu_thread thread = {&worker->block, {0, 0, 0}};
  for (unsigned i = 0; i < launch->unit_count; i++) {
    worker->units[i] = (struct unit){.thread = thread};
    thread.id[0] += launch->code->lanes;
    for (int axis = 0; axis < 2 && thread.id[axis] >= launch->block.size[axis]; axis++) {
      thread.id[axis] = 0;
      thread.id[axis + 1]++;
    }
  }
  worker->word_count = (launch->unit_count + CPU_WARP - 1) / CPU_WARP;
  memset(worker->at_barrier, 0, sizeof worker->at_barrier);
  memset(worker->in_warp, 0, sizeof worker->in_warp);
  worker->arrivals = worker->votes = 0;
}

void run_blocks(struct worker *worker, struct launch *launch, unsigned index) {
  worker->launch = launch;
  worker->block = launch->block;
  worker->next_block = worker->end_block = 0;
  worker->stacks = launch->stacks + (size_t)index * launch->unit_count;
  worker->current = worker->stack_count = worker->idle_count = 0;
  lay_out_units(worker);
  void *context = start_fiber(worker);
  if (!context || !reserve(&worker->frames, launch->frame_bytes) ||
      !reserve(&worker->shared, launch->module->dynamic_shared_offset + CPU_MAX_SHARED) ||
      (launch->module->is_checked && !check_begin_launch(worker))) {
    record_error(launch, out_of_memory());
  } else if (begin_block(worker)) {
    worker->block.shared = worker->shared.start;
    this_worker = worker;
    context_switch(&worker->home, context);
    this_worker = NULL;
  }
  check_end_launch(worker);
}

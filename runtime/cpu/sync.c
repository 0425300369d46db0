// Barriers and warp operations between fibers. As on a GPU, nothing waits for a thread that has
// ended. Only single threads come here for a warp operation: a vector does its own.
#include "runtime/cpu/cpu.h"

static void wait_in(struct worker *worker, unit_set set) {
  unsigned word = worker->current / CPU_WARP;
  worker->ready[word] &= ~unit_bit(worker->current);
  set[word] |= unit_bit(worker->current);
}

static void open_barrier_if_full(struct worker *worker) {
  if (worker->arrivals != worker->live_count)
    return;
  if (worker->checker)
    check_barrier(worker);
  worker->barrier_result = worker->votes;
  worker->arrivals = worker->votes = 0;
  for (unsigned word = 0; word < worker->word_count; word++) {
    worker->ready[word] = worker->at_barrier[word];
    worker->at_barrier[word] = 0;
  }
}

unsigned __devk_cpu_barrier(unsigned votes, cpu_site_ref site) {
  struct worker *worker = this_worker;
  worker->units[worker->current].site = site;
  worker->votes += votes;
  worker->arrivals++;
  wait_in(worker, worker->at_barrier);
  open_barrier_if_full(worker);
  suspend(worker);
  return worker->barrier_result;
}

// A lane outside the group has no defined value; the reader gets its own.
static void complete(struct worker *worker, unsigned warp, uint32_t group) {
  struct unit *lanes = &worker->units[warp * CPU_WARP];
  uint32_t ballot = 0;
  if (worker->checker && group)
    check_group(worker, warp, group);
  EACH_LANE(lane, group) { ballot |= lanes[lane].value ? unit_bit(lane) : 0; }
  EACH_LANE(lane, group) {
    struct unit *unit = &lanes[lane];
    unsigned source = group & unit_bit(unit->lane) ? unit->lane % CPU_WARP : lane;
    unit->result = unit->operation == CPU_READ_LANE ? lanes[source].value
                   : unit->operation == CPU_BALLOT  ? ballot
                                                    : group;
  }
  worker->in_warp[warp] &= ~group;
  worker->ready[warp] |= group;
}

static void complete_if_full(struct worker *worker, unsigned warp, unsigned lane) {
  const struct unit *lanes = &worker->units[warp * CPU_WARP], *caller = &lanes[lane];
  uint32_t group = (caller->mask | unit_bit(lane)) & worker->live[warp];
  if (caller->operation == CPU_ACTIVE_MASK || group & ~worker->in_warp[warp])
    return;
  EACH_LANE(other, group) {
    if (lanes[other].operation != caller->operation || lanes[other].mask != caller->mask)
      return;
  }
  complete(worker, warp, group);
}

// Lanes converge once none of their warp can go further. Those earliest in the program go first,
// since the others may be waiting where the branches join.
static bool converge(struct worker *worker, unsigned warp) {
  const struct unit *lanes = &worker->units[warp * CPU_WARP];
  uint32_t group = 0;
  unsigned earliest = ~0U;
  EACH_LANE(lane, worker->in_warp[warp]) {
    if (lanes[lane].operation != CPU_ACTIVE_MASK || lanes[lane].site->order > earliest)
      continue;
    group = (lanes[lane].site->order == earliest ? group : 0) | unit_bit(lane);
    earliest = lanes[lane].site->order;
  }
  complete(worker, warp, group);
  return group;
}

unsigned __devk_cpu_warp(unsigned operation, unsigned mask, unsigned value, unsigned lane,
                         cpu_site_ref site) {
  struct worker *worker = this_worker;
  struct unit *unit = &worker->units[worker->current];
  unit->operation = operation;
  unit->mask = mask;
  unit->value = value;
  unit->lane = lane;
  unit->site = site;
  if (worker->checker && operation != CPU_ACTIVE_MASK && !(mask & unit_bit(worker->current)))
    check_group(worker, worker->current / CPU_WARP, unit_bit(worker->current));
  wait_in(worker, worker->in_warp);
  complete_if_full(worker, worker->current / CPU_WARP, worker->current % CPU_WARP);
  suspend(worker);
  return unit->result;
}

// A thread that keeps reading the same flag is waiting for another, which must get a turn.
void __devk_cpu_yield(void) {
  enum { PATIENCE = 16 };
  struct worker *worker = this_worker;
  if (++worker->units[worker->current].polls % PATIENCE)
    return;
  if (atomic_load_explicit(&worker->launch->error, memory_order_relaxed))
    abandon(worker, NULL);
  for (unsigned warp = 0; warp < worker->word_count; warp++)
    converge(worker, warp);
  suspend(worker);
}

void stop_waiting_for(struct worker *worker) {
  unsigned warp = worker->current / CPU_WARP;
  open_barrier_if_full(worker);
  EACH_LANE(lane, worker->in_warp[warp]) {
    if (worker->in_warp[warp] & unit_bit(lane))
      complete_if_full(worker, warp, lane);
  }
}

void resolve_stall(struct worker *worker) {
  bool moved = false;
  for (unsigned warp = 0; warp < worker->word_count; warp++)
    moved |= converge(worker, warp);
  if (moved)
    return;
  unsigned warp = 0;
  while (!worker->in_warp[warp])
    warp++;
  unsigned thread = warp * CPU_WARP + (unsigned)__builtin_ctz(worker->in_warp[warp]);
  const struct unit *unit = &worker->units[thread];
  fail_at(worker, unit->site, thread,
          "wrong mask: 0x%08x names lanes that never make the same call, which is a deadlock",
          unit->mask);
}

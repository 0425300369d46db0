// --check: barriers and warp operations. A thread that ends is excused from both, as on a GPU. One
// that goes round either and works on beyond it is not.
#include "runtime/cpu/check.h"

#include <stdlib.h>

static struct attendance *attendance_at(struct worker *worker, cpu_site_ref site) {
  struct checker *checker = worker->checker;
  struct attendance **slot = &checker->sites[site->order].attendance;
  if (!*slot && !(*slot = calloc(1, sizeof **slot)))
    abandon(worker, out_of_memory());
  if ((*slot)->block != checker->block)
    **slot = (struct attendance){.block = checker->block};
  return *slot;
}

static void check_absences(struct worker *worker, cpu_site_ref site, unsigned warp) {
  const struct attendance *attendance = attendance_at(worker, site);
  uint32_t truants = attendance->passed[warp] & attendance->absent[warp];
  if (truants)
    fail_at(
        worker, site, attendance->callers[warp].thread,
        "wrong mask: 0x%08x names lane %d, which goes past this warp operation without taking part",
        attendance->callers[warp].mask, __builtin_ctz(truants));
}

// A vector of threads may lie across two warps.
void __devk_cpu_pass(unsigned thread, unsigned lanes, cpu_site_ref site) {
  struct worker *worker = this_worker;
  uint64_t both = (uint64_t)lanes << thread % CPU_WARP;
  for (unsigned warp = thread / CPU_WARP; both; warp++, both >>= CPU_WARP) {
    attendance_at(worker, site)->passed[warp] |= (uint32_t)both;
    check_absences(worker, site, warp);
  }
}

static unsigned first_thread(const struct worker *worker, const struct unit *unit) {
  const unsigned *id = unit->thread.id, *size = worker->block.size;
  return (id[2] * size[1] + id[1]) * size[0] + id[0];
}

void check_barrier(struct worker *worker) {
  const struct unit *first = NULL;
  for (unsigned word = 0; word < worker->word_count; word++)
    EACH_LANE(bit, worker->at_barrier[word]) {
      const struct unit *unit = &worker->units[word * CPU_WARP + bit];
      first = first ? first : unit;
      if (unit->site != first->site)
        fail_at(worker, first->site, first_thread(worker, first),
                "divergent barrier: not all live threads reach it together\n"
                "%s%snote: %s waits at this other barrier",
                unit->site->place, *unit->site->place ? ": " : "",
                name_thread(worker, first_thread(worker, unit)).text);
    }
  if (!first)
    return;
  const struct attendance *attendance = attendance_at(worker, first->site);
  for (unsigned warp = 0; warp < WARPS; warp++)
    if (attendance->passed[warp])
      fail_at(worker, first->site, first_thread(worker, first),
              "divergent barrier: not all live threads reach it together; %s goes past it",
              name_thread(worker, warp * CPU_WARP + __builtin_ctz(attendance->passed[warp])).text);
  order_threads(worker->checker);
}

// A shift that runs off the end of the mask is common, and its result is usually ignored. A
// broadcast from outside can only be a mistake.
static void check_broadcast(struct worker *worker, unsigned thread, uint32_t group, uint32_t mask,
                            const unsigned *sources, cpu_site_ref site) {
  unsigned source = sources[thread % CPU_WARP] % CPU_WARP;
  if (group & unit_bit(source) || !(group & (group - 1)))
    return;
  EACH_LANE(lane, group) {
    if (sources[lane] % CPU_WARP != source)
      return;
  }
  fail_at(worker, site, thread,
          "wrong mask: under 0x%08x, the shuffle reads lane %u, which takes no part", mask, source);
}

static void check_meeting(struct worker *worker, unsigned thread, uint32_t group,
                          unsigned operation, const unsigned *masks, const unsigned *sources,
                          cpu_site_ref site) {
  unsigned leader = thread % CPU_WARP, warp = thread / CPU_WARP;
  uint32_t mask = masks[leader], strangers = 0;
  for (unsigned lane = 0; lane < CPU_WARP; lane++)
    strangers |= (uint32_t)(masks[lane] != mask) << lane;
  if (!(mask & unit_bit(leader)))
    fail_at(worker, site, thread, "wrong mask: 0x%08x leaves out lane %u, which makes the call",
            mask, leader);
  if (strangers &= group)
    fail_at(worker, site, thread, "wrong mask: 0x%08x names lane %d, which gives the mask 0x%08x",
            mask, __builtin_ctz(strangers), masks[__builtin_ctz(strangers)]);
  if (mask & ~group) {
    struct attendance *attendance = attendance_at(worker, site);
    attendance->absent[warp] |= mask & ~group;
    attendance->callers[warp] = (struct caller){thread, mask};
    check_absences(worker, site, warp);
  }
  if (operation == CPU_READ_LANE)
    check_broadcast(worker, thread, group, mask, sources, site);
  if (operation == CPU_SYNC)
    order_lanes(worker, warp, group);
}

// The lanes may be several groups, each with its own mask.
void __devk_cpu_meet(unsigned thread, unsigned lanes, unsigned operation, const unsigned *masks,
                     const unsigned *sources, cpu_site_ref site) {
  for (uint32_t rest = operation == CPU_ACTIVE_MASK ? 0 : lanes, group; rest; rest &= ~group) {
    unsigned leader = (unsigned)__builtin_ctz(rest);
    group = (masks[leader] | unit_bit(leader)) & lanes;
    check_meeting(this_worker, thread + leader, group, operation, masks, sources, site);
  }
}

void check_group(struct worker *worker, unsigned warp, uint32_t group) {
  const struct unit *lanes = &worker->units[warp * CPU_WARP],
                    *leader = &lanes[__builtin_ctz(group)];
  unsigned masks[CPU_WARP] = {0}, sources[CPU_WARP] = {0};
  EACH_LANE(lane, group) {
    masks[lane] = lanes[lane].mask;
    sources[lane] = lanes[lane].lane;
  }
  __devk_cpu_meet(warp * CPU_WARP, group, leader->operation, masks, sources, leader->site);
}

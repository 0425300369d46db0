// --check: races on shared memory, and reads of what nothing wrote. Two accesses race if they are
// by different threads, one writes, not both are atomic, and no barrier or __syncwarp lies between.
#include "runtime/cpu/check.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 4, ROW = 8 };
// In place of a word's last write, this sends its accesses to the shadow of bytes.
static const record in_parts = UINT64_MAX;

static unsigned thread_of(record access) { return access % CPU_MAX_THREADS; }

static cpu_site_ref site_of(const struct checker *checker, record access) {
  return checker->sites[(uint32_t)access >> THREAD_BITS].site;
}

static bool conflicts(const struct checker *checker, record earlier, record later) {
  unsigned first = thread_of(earlier), second = thread_of(later);
  if (earlier < at_time(checker->barrier_opened) || first == second)
    return false;
  if (first / CPU_WARP == second / CPU_WARP &&
      (earlier < at_time(checker->warp_met[first / CPU_WARP]) ||
       (checker->heard_from && earlier < at_time(checker->heard_from[second][first % CPU_WARP]))))
    return false;
  unsigned a = site_of(checker, earlier)->access, b = site_of(checker, later)->access;
  return (a | b) & CPU_WRITES && !(a & b & CPU_ATOMIC);
}

[[noreturn]] static void fail_race(struct worker *worker, record earlier, record later,
                                   size_t offset) {
  cpu_site_ref first = site_of(worker->checker, earlier), second = site_of(worker->checker, later);
  struct object_name object = name_shared(worker, &offset);
  fail_at(
      worker, second, thread_of(later),
      "data race: this %s at offset %zu of %s has no barrier between it and another thread's %s\n"
      "%s%snote: that %s is by %s",
      name_access(second->access), offset, object.text, name_access(first->access), first->place,
      *first->place ? ": " : "", name_access(first->access),
      name_thread(worker, thread_of(earlier)).text);
}

[[noreturn]] static void fail_unwritten(struct worker *worker, record access, size_t offset) {
  cpu_site_ref site = site_of(worker->checker, access);
  struct object_name object = name_shared(worker, &offset);
  fail_at(worker, site, thread_of(access),
          "uninitialized %s at offset %zu of %s, which nothing in this block has written",
          name_access(site->access), offset, object.text);
}

// Of the readers since the last barrier, keeps the last and one other, from another warp if it can:
// any writer then differs from one of the two. This serves a record or a row of them.
#define KEEPS_LAST(read, other, access, since)                                                     \
  (((read) >= (since)) & (((read) ^ (access)) % CPU_MAX_THREADS != 0) &                            \
   (((other) < (since)) | (((other) ^ (access)) % CPU_MAX_THREADS < CPU_WARP) |                    \
    (((read) ^ (access)) % CPU_MAX_THREADS >= CPU_WARP)))

static void note_read(const struct shadow *shadow, size_t index, record access, record since) {
  if (KEEPS_LAST(shadow->read[index], shadow->other_read[index], access, since))
    shadow->other_read[index] = shadow->read[index];
  shadow->read[index] = access;
}

// Returns whether the cell had been written.
static bool touch(struct worker *worker, const struct shadow *shadow, size_t index, size_t offset,
                  record access) {
  const struct checker *checker = worker->checker;
  const record earlier[] = {shadow->write[index], shadow->read[index], shadow->other_read[index]};
  for (size_t i = 0; i < COUNT(earlier); i++)
    if (conflicts(checker, earlier[i], access))
      fail_race(worker, earlier[i], access, offset);
  unsigned kind = site_of(checker, access)->access;
  if (kind & CPU_WRITES)
    shadow->write[index] = access;
  // Atomic writes do not race with each other, so like reads there may be many at once.
  if (kind != CPU_WRITES)
    note_read(shadow, index, access, at_time(checker->barrier_opened));
  return earlier[0] >= at_time(checker->block_began);
}

static void split_word(const struct checker *checker, size_t word) {
  const struct shadow *words = &checker->words, *bytes = &checker->bytes;
  for (size_t i = word * WORD; i < (word + 1) * WORD; i++) {
    bytes->write[i] = words->write[word];
    bytes->read[i] = words->read[word];
    bytes->other_read[i] = words->other_read[word];
  }
  words->write[word] = in_parts;
}

static void check_thread(struct worker *worker, record access, size_t start, size_t size) {
  const struct checker *checker = worker->checker;
  size_t end = start + size, unwritten = end;
  bool any_written = false;
  for (size_t at = start, step; at < end; at += step) {
    bool is_whole = at % WORD == 0 && end - at >= WORD,
         is_split = checker->words.write[at / WORD] == in_parts;
    if (!is_whole && !is_split)
      split_word(checker, at / WORD);
    step = is_whole && !is_split ? WORD : 1;
    if (touch(worker, step == WORD ? &checker->words : &checker->bytes, at / step, at, access))
      any_written = true;
    else if (unwritten == end)
      unwritten = at;
  }
  unsigned kind = site_of(checker, access)->access;
  if (unwritten < end && !(kind & CPU_WRITES) && !(kind & CPU_COPIES && any_written))
    fail_unwritten(worker, access, unwritten);
}

// The rest are short cuts for the usual accesses of a vector of threads. Each does nothing and
// returns false unless it is plain that no check fails.

// All lanes read the same words, which were written before the last barrier.
static bool read_together(const struct checker *checker, size_t word, size_t count, record first,
                          record last) {
  record since = at_time(checker->barrier_opened), began = at_time(checker->block_began);
  const struct shadow words = checker->words;
  for (; count--; word++) {
    if (words.write[word] - began >= since - began)
      return false;
    if (words.read[word] < since) {
      words.other_read[word] = first;
      words.read[word] = last;
    } else if (words.other_read[word] < since ||
               (words.read[word] ^ words.other_read[word]) % CPU_MAX_THREADS < CPU_WARP) {
      note_read(&words, word, first, since);
      note_read(&words, word, last, since);
    }
  }
  return true;
}

typedef record row [[gnu::vector_size(ROW * sizeof(record)), gnu::aligned(sizeof(record))]];

// Each thread of a row, from that of `first` on, uses its own word.
[[gnu::always_inline]] static inline bool use_row(const struct checker *checker, size_t word,
                                                  record first, bool writes) {
  row *write = (row *)&checker->words.write[word], *read = (row *)&checker->words.read[word];
  row *other = (row *)&checker->words.other_read[word],
      access = first + (row){0, 1, 2, 3, 4, 5, 6, 7};
  record since = at_time(checker->barrier_opened);
#define IS_FOREIGN(earlier) (((earlier) >= since) & (((earlier) ^ access) % CPU_MAX_THREADS != 0))
  row doubts =
      IS_FOREIGN(*write) | (*write == in_parts) |
      (writes ? IS_FOREIGN(*read) | IS_FOREIGN(*other) : *write < at_time(checker->block_began));
  record any = 0;
  for (int i = 0; i < ROW; i++)
    any |= doubts[i];
  if (any)
    return false;
  if (writes) {
    *write = access;
    return true;
  }
  row keeps = KEEPS_LAST(*read, *other, access, since);
  *other = (*read & keeps) | (*other & ~keeps);
  *read = access;
  return true;
}

// Returns the lanes that remain to be checked.
[[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]] static uint32_t
use_rows(const struct checker *checker, size_t word, record first, uint32_t lanes, bool writes) {
  for (unsigned lane = 0, all = (1 << ROW) - 1; lane < CPU_WARP && lanes >> lane; lane += ROW)
    if ((lanes >> lane & all) == all && use_row(checker, word + lane, first + lane, writes))
      lanes &= ~(all << lane);
  return lanes;
}

static void record_one(struct worker *worker, struct shared_access access) {
  const struct checker *checker = worker->checker;
  unsigned kind = site_of(checker, access.first)->access;
  size_t word = (size_t)(access.offset / WORD);
  if ((access.offset | access.size) % WORD == 0 && !(kind & CPU_ATOMIC)) {
    if (!access.stride && !(kind & CPU_WRITES) &&
        read_together(checker, word, access.size / WORD, access.first + __builtin_ctz(access.lanes),
                      access.first + CPU_WARP - 1 - __builtin_clz(access.lanes)))
      return;
    if (access.stride == WORD && access.size == WORD)
      access.lanes = use_rows(checker, word, access.first, access.lanes, kind & CPU_WRITES);
  }
  EACH_LANE(lane, access.lanes) {
    check_thread(worker, access.first + lane, access.offset + lane * access.stride, access.size);
  }
}

static void record_access(struct worker *worker, struct shared_access access) {
  for (unsigned i = 0; i < access.count;
       i++, access.offset += (int32_t)site_of(worker->checker, access.first)->step)
    record_one(worker, access);
}

static bool is_written(const struct checker *checker, size_t offset) {
  record write = checker->words.write[offset / WORD];
  return (write == in_parts ? checker->bytes.write[offset] : write) >=
         at_time(checker->block_began);
}

// Returns whether all that the access reads has been written. It looks a little further, for the
// site's next read.
static bool extend_written(struct worker *worker, struct site_state *state,
                           struct shared_access access) {
  enum { AHEAD = 1024 };
  const struct checker *checker = worker->checker;
  int lane =
      access.stride < 0 ? __builtin_ctz(access.lanes) : CPU_WARP - 1 - __builtin_clz(access.lanes);
  size_t start = (size_t)(state->object.start - worker->shared.start);
  size_t needed = access.offset + (uint32_t)lane * access.stride +
                  (access.count - 1) * state->site->step + access.size - start;
  size_t end = needed + AHEAD < state->object.size ? needed + AHEAD : state->object.size;
  size_t at = state->written_block == checker->block ? state->written_end : 0;
  while (at < end && is_written(checker, start + at))
    at += checker->words.write[(start + at) / WORD] == in_parts ? 1 : WORD;
  state->written_block = checker->block;
  state->written_end = at;
  return needed <= at;
}

void check_shared(struct worker *worker, struct site_state *state, struct shared_access access) {
  struct checker *checker = worker->checker;
  bool writes = state->site->access & CPU_WRITES;
  if (checker->next_entry && (writes || checker->next_entry == checker->log + LOG_SIZE)) {
    for (const struct shared_access *entry = checker->log; entry < checker->next_entry; entry++)
      record_access(worker, *entry);
    checker->next_entry = writes ? NULL : checker->log;
  }
  if (checker->next_entry && extend_written(worker, state, access))
    *checker->next_entry++ = access;
  else
    record_access(worker, access);
}

void order_threads(struct checker *checker) {
  checker->barrier_opened = ++checker->now;
  checker->next_entry = checker->log;
}

void order_lanes(struct worker *worker, unsigned warp, uint32_t lanes) {
  struct checker *checker = worker->checker;
  checker->now++;
  if (lanes == ~0U) {
    checker->warp_met[warp] = checker->now;
    return;
  }
  if (!checker->heard_from &&
      !(checker->heard_from = calloc(CPU_MAX_THREADS, sizeof *checker->heard_from)))
    abandon(worker, out_of_memory());
  uint32_t (*heard)[CPU_WARP] = &checker->heard_from[warp * CPU_WARP], pooled[CPU_WARP] = {0};
  EACH_LANE(lane, lanes) {
    for (int other = 0; other < CPU_WARP; other++)
      pooled[other] = heard[lane][other] > pooled[other] ? heard[lane][other] : pooled[other];
  }
  EACH_LANE(lane, lanes) { pooled[lane] = checker->now; }
  EACH_LANE(lane, lanes) { memcpy(heard[lane], pooled, sizeof pooled); }
}

// What the parts of --check share. Each worker has a checker for the length of a launch, and the
// first failed check ends the launch.
#pragma once

#include "runtime/cpu/cpu.h"

// Memory that a kernel may use.
struct object {
  const char *start;
  size_t size;
  enum cpu_space space;
  const char *kind, *name; // as in "shared variable" and "tile"; the name may be null
};

// Who has been where, for one barrier or warp operation in one block.
struct attendance {
  uint64_t block;          // the rest is stale unless this is the checker's
  unit_set passed, absent; // threads at work beyond it; threads that a mask named in vain
  struct caller {
    unsigned thread, mask;
  } callers[WARPS]; // of each warp's last call that named an absent thread
};

struct site_state {
  cpu_site_ref site;
  // The object that the site's last access went to, unless that was on the stack or the heap.
  const char *origin;
  struct object object;
  // In this block, a shared object has been written from its start up to this offset.
  uint64_t written_block;
  size_t written_end;
  struct attendance *attendance;
};

// One access to shared memory. From the lowest bit: the thread, the site's order, the time.
typedef uint64_t record;

// For each unit of shared memory: its last write, and two of the accesses that may race with the
// next one.
struct shadow {
  record *write, *read, *other_read;
};

// Lane i uses `size` bytes at offset + i * stride of shared memory, all within bounds.
struct shared_access {
  record first;                // of lane 0
  uint32_t lanes, size, count; // `count` is the site's, or 1
  int32_t offset, stride;
};

enum { THREAD_BITS = 10, TIME_SHIFT = 32, LOG_SIZE = 1 << 14 };

static inline record at_time(uint32_t time) { return (record)time << TIME_SHIFT; }

struct checker {
  uint64_t block; // counts those that have begun
  struct site_state *sites;

  const struct cpu_stack_object *stacks[CPU_MAX_THREADS]; // each thread's newest object
  bool has_stack_objects;

  // Time moves on at each block, barrier and __syncwarp.
  uint32_t now, block_began, barrier_opened;
  uint32_t warp_met[WARPS];         // when all its lanes last met
  uint32_t (*heard_from)[CPU_WARP]; // for a thread: each lane's time that it has seen; or null
  struct shadow words, bytes;       // a word that is used in parts moves to `bytes`
  // Reads cannot race until something writes, and between two barriers often nothing does. Until
  // then they are only logged. `next_entry` is null once the log has been replayed.
  struct shared_access *log, *next_entry;
};

static inline bool object_holds(const struct object *object, const char *address, size_t size) {
  size_t offset = (uintptr_t)address - (uintptr_t)object->start;
  return offset <= object->size && size <= object->size - offset;
}

// check.c
const char *name_access(unsigned access);
// The object at this offset of shared memory. The offset becomes one into the object.
struct object_name {
  char text[320];
} name_shared(const struct worker *worker, size_t *offset);

// check_heap.c: the block from malloc that the address lies in or just after.
extern const char heap_kind[];
bool find_heap_block(const char *address, struct object *object);

// check_shared.c
void check_shared(struct worker *worker, struct site_state *state, struct shared_access access);
// Orders all that the block's threads have done before what they do next.
void order_threads(struct checker *checker);
// Orders what these lanes of the warp have done before what they do next.
void order_lanes(struct worker *worker, unsigned warp, uint32_t lanes);

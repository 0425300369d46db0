// --check: the blocks that kernels have from malloc. They outlive a launch, and any thread may use
// or free them, so the process has one tree of them.
#include "runtime/cpu/check.h"

#include <search.h>
#include <stdlib.h>

// The header and the gap after a block keep a small overrun from landing in another.
enum { GAP = 32 };

struct block {
  const char *start;
  size_t size;
};

const char heap_kind[] = "a block from malloc";
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static void *tree;

static int compare_blocks(const void *left, const void *right) {
  const struct block *a = left, *b = right;
  return (uintptr_t)a->start >= (uintptr_t)b->start + b->size + GAP   ? 1
         : (uintptr_t)b->start >= (uintptr_t)a->start + a->size + GAP ? -1
                                                                      : 0;
}

// The caller holds the lock.
static struct block *block_at(const char *address) {
  struct block **node = tfind(&(struct block){address, 1 - (size_t)GAP}, &tree, compare_blocks);
  return node ? *node : NULL;
}

void *check_allocate(size_t size) {
  struct block *block = size < PTRDIFF_MAX ? malloc(sizeof *block + size + GAP) : NULL;
  if (!block)
    return NULL;
  *block = (struct block){(char *)(block + 1), size};
  pthread_rwlock_wrlock(&lock);
  bool is_listed = tsearch(block, &tree, compare_blocks);
  pthread_rwlock_unlock(&lock);
  if (is_listed)
    return block + 1;
  free(block);
  return NULL;
}

void check_release(struct worker *worker, unsigned thread, void *address, cpu_site_ref site) {
  if (!address)
    return;
  pthread_rwlock_wrlock(&lock);
  struct block *block = block_at(address);
  bool is_valid = block && block->start == address;
  if (is_valid)
    tdelete(block, &tree, compare_blocks);
  pthread_rwlock_unlock(&lock);
  if (!is_valid)
    fail_at(worker, site, thread,
            "free of an address that malloc did not give, or that is already free");
  free(block);
}

bool find_heap_block(const char *address, struct object *object) {
  pthread_rwlock_rdlock(&lock);
  const struct block *block = block_at(address);
  if (block)
    *object = (struct object){block->start, block->size, CPU_GLOBAL, heap_kind, NULL};
  pthread_rwlock_unlock(&lock);
  return block;
}

/* What a block's threads do together, over the thin layer. */
#include "../targets/target.h"

unsigned __devk_flat_thread_id(void) {
  unsigned row = __devk_thread_id(2) * __devk_block_size(1) + __devk_thread_id(1);
  return row * __devk_block_size(0) + __devk_thread_id(0);
}

int __devk_block_all(int predicate) { return __devk_block_count(!predicate) == 0; }
int __devk_block_any(int predicate) { return __devk_block_count(predicate) != 0; }

/* CUDA allows any delay from none at all. */
void __devk_sleep([[maybe_unused]] unsigned nanoseconds) {}

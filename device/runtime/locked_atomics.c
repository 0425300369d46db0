/* Atomic objects that no instruction can handle share one lock. */
#include <stdbool.h>
#include <string.h>

/* Not static, so that the pieces of the library agree on it. */
int __devk_atomics_lock;

void __devk_lock(void) {
  while (__atomic_exchange_n(&__devk_atomics_lock, 1, __ATOMIC_SEQ_CST))
    continue;
}

void __devk_unlock(void) { __atomic_store_n(&__devk_atomics_lock, 0, __ATOMIC_SEQ_CST); }

/* `old` may be the same memory as `fresh`. */
void __devk_locked_exchange(size_t size, char *object, const char *fresh, char *old, int order) {
  (void)order;
  __devk_lock();
  for (size_t i = 0; i < size; i++) {
    char byte = object[i];
    if (fresh)
      object[i] = fresh[i];
    if (old)
      old[i] = byte;
  }
  __devk_unlock();
}

void __devk_locked_load(size_t size, char *object, char *old, int order) {
  __devk_locked_exchange(size, object, NULL, old, order);
}

void __devk_locked_store(size_t size, char *object, const char *fresh, int order) {
  __devk_locked_exchange(size, object, fresh, NULL, order);
}

bool __devk_locked_compare_exchange(size_t size, void *object, void *expected, const void *fresh,
                                    int success_order, int failure_order) {
  (void)success_order, (void)failure_order;
  __devk_lock();
  bool same = memcmp(object, expected, size) == 0;
  memcpy(same ? object : expected, same ? fresh : object, size);
  __devk_unlock();
  return same;
}

/* A null object has its type's usual alignment. */
bool is_lock_free(size_t size, const void *object) __asm__("__atomic_is_lock_free");
bool is_lock_free(size_t size, const void *object) {
  return size <= sizeof(long) && __builtin_popcountg(size) == 1 && (size_t)object % size == 0;
}

/* What the __builtin___*_chk functions call when the sizes are not constants. */
#include <string.h>

static void require_room(size_t size, size_t room) {
  if (size > room)
    __builtin_trap();
}

#define DEFINE_SIZED(Result, name, Source)                                                         \
  Result __##name##_chk(Result to, Source from, size_t size, size_t room) {                        \
    require_room(size, room);                                                                      \
    return name(to, from, size);                                                                   \
  }
DEFINE_SIZED(void *, memcpy, const void *)
DEFINE_SIZED(void *, memmove, const void *)
DEFINE_SIZED(void *, memset, int)
DEFINE_SIZED(char *, strncpy, const char *)

#define DEFINE_TERMINATED(name, used)                                                              \
  char *__##name##_chk(char *to, const char *from, size_t room) {                                  \
    require_room((used) + strlen(from) + 1, room);                                                 \
    return name(to, from);                                                                         \
  }
DEFINE_TERMINATED(strcpy, 0)
DEFINE_TERMINATED(stpcpy, 0)
DEFINE_TERMINATED(strcat, strlen(to))

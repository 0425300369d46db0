#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// No source or image comes near this, but /dev/zero would never end.
enum { LARGEST_FILE = 1 << 30 };

bool read_descriptor(struct arena *arena, int descriptor, struct text *out) {
  struct stat status;
  size_t known = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
  text_reserve(arena, out, known && known < LARGEST_FILE ? known + 1 : 4096);
  while (out->size < LARGEST_FILE && known < LARGEST_FILE) {
    char *end = text_reserve(arena, out, 1);
    ssize_t count = read(descriptor, end, out->capacity - out->size - 1);
    if (count == 0)
      return true;
    if (count > 0)
      out->size += (size_t)count;
    else if (errno != EINTR)
      return false;
  }
  errno = EFBIG;
  return false;
}

// Keeps the first failure's errno.
static bool close_after(int descriptor, bool ok) {
  int error = errno;
  bool closed = close(descriptor) == 0;
  if (!ok)
    errno = error;
  return ok && closed;
}

bool read_file(struct arena *arena, const char *path, struct text *out) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  return descriptor >= 0 && close_after(descriptor, read_descriptor(arena, descriptor, out));
}

bool write_descriptor(int descriptor, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return false;
  }
  return true;
}

static bool open_and_write(const char *path, int flags, unsigned mode, const void *bytes,
                           size_t size) {
  int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, mode);
  return descriptor >= 0 && close_after(descriptor, write_descriptor(descriptor, bytes, size));
}

static bool names_descriptor(const char *path) {
  return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/self/fd/");
}

// Renaming onto a link would replace the link, not the file that it names.
static const char *follow_links(struct arena *arena, const char *path) {
  char target[PATH_MAX];
  for (int hops = 0; hops < 40 && !names_descriptor(path); hops++) {
    ssize_t length = readlink(path, target, sizeof target);
    if (length < 0)
      break;
    const char *next = arena_copy(arena, target, (size_t)length);
    path = *next == '/' ? next : arena_format(arena, "%s/%s", folder_of(arena, path), next);
  }
  return path;
}

static bool write_and_rename(const char *path, const char *temporary, unsigned mode,
                             const void *bytes, size_t size) {
  if (open_and_write(temporary, O_CREAT | O_EXCL, mode, bytes, size) &&
      rename(temporary, path) == 0)
    return true;
  int error = errno;
  unlink(temporary);
  errno = error;
  return false;
}

bool replace_file(struct arena *arena, const char *path, unsigned mode, const void *bytes,
                  size_t size) {
  unsigned long tag;
  if (getrandom(&tag, sizeof tag, 0) < 0)
    return false;
  const char *temporary =
      arena_format(arena, "%s/" TEMPORARY_PREFIX "%lx", folder_of(arena, path), tag);
  // Ctrl-C waits until the temporary file has been renamed or removed.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  bool ok = write_and_rename(path, temporary, mode, bytes, size);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return ok;
}

bool write_file(struct arena *arena, const char *path, const void *bytes, size_t size) {
  struct stat status;
  path = follow_links(arena, path);
  if (names_descriptor(path) && stat(path, &status) == 0)
    return write_descriptor((int)strtol(strrchr(path, '/') + 1, NULL, 10), bytes, size);
  if (stat(path, &status) == 0 ? !S_ISREG(status.st_mode) : errno == ELOOP)
    return open_and_write(path, 0, 0, bytes, size);
  return replace_file(arena, path, 0666, bytes, size);
}

const char *folder_of(struct arena *arena, const char *path) {
  return dirname(arena_string(arena, path));
}

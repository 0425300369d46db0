#include "support/toolkit.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *toolkit_path(struct arena *arena, const char *name) {
  const char *folder = environment("CUDA_HOME");
  folder = folder ? folder : environment("CUDA_PATH");
  return arena_format(arena, "%s/%s", folder ? folder : "/usr/local/cuda", name);
}

const char *find_tool(struct arena *arena, const char *name) {
  const char *folders = environment("PATH");
  while (folders && *(folders += strspn(folders, ":"))) {
    int length = (int)strcspn(folders, ":");
    const char *path = arena_format(arena, "%.*s/%s", length, folders, name);
    if (is_program(path))
      return path;
    folders += length;
  }
  const char *path = toolkit_path(arena, arena_format(arena, "bin/%s", name));
  return is_program(path) ? path : NULL;
}

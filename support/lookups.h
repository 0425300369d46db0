// What a compile asked of the world outside its request, failed lookups included, and the answers
// that it got. The same request with the same answers gives the same result, which is all that the
// cache relies on. So whatever reads a file or runs a program for a job notes it here first.
#pragma once

#include "support/digest.h"
#include "support/map.h"

enum lookup_kind {
  LOOKUP_CONTENT, // a file by its bytes; or that the path is a folder, or nothing
  LOOKUP_PROGRAM, // a file too large to hash each time, by its inode, size and change time
  LOOKUP_TOOL,    // the program that find_tool gives for a name
  LOOKUP_TOOLKIT, // the file that toolkit_path gives for a name
  LOOKUP_KINDS,
};

struct lookup {
  enum lookup_kind kind;
  const char *name;
  struct digest answer;
  struct digest stamp; // differs after any write, even one that a later write undid
  uintptr_t identity;  // equal for two names of one file, which #pragma once can tell
  bool fleeting;       // a pipe or device, which answers differently each time
};

typedef LIST(struct lookup) lookup_list;

struct lookups {
  bool wanted;       // nothing is noted otherwise
  bool unrepeatable; // the result depends on something that cannot be asked again, such as the time
  lookup_list list;
  struct map seen[LOOKUP_KINDS];
};

// The answer to a LOOKUP_PROGRAM, without the need for an arena.
struct digest program_stamp(const char *path);
struct lookup look_up(struct arena *arena, enum lookup_kind kind, const char *name);
// Keeps the first answer for each name.
void note_lookup(struct arena *arena, struct lookups *lookups, enum lookup_kind kind,
                 const char *name);
void merge_lookups(struct arena *arena, struct lookups *into, const struct lookups *from);

// The messages between the library and its worker. Both ends come from one build, so the format
// has no version. One function per message both writes and reads it, so the two cannot disagree.
#pragma once

#include "support/job.h"

// Set when a worker asks for one architecture's share of its own job. It overrides the options.
struct slice_request {
  bool is_slice;
  const char *arch, *emit; // empty for the default
};

struct request {
  const char *folder; // that relative paths start from
  string_list options;
  source_list inputs, headers;
  struct slice_request slice;
};

// A message is its size, as 8 bytes, and then that many bytes.
struct text encode_request(struct arena *arena, struct request request);
struct text encode_outcome(struct arena *arena, struct outcome outcome);
struct text encode_lookups(struct arena *arena, lookup_list lookups);
// These take a whole message, and return false if it is malformed. What they fill in points into
// it.
bool decode_request(struct arena *arena, struct text message, struct request *request);
bool decode_outcome(struct arena *arena, struct text message, struct outcome *outcome);
bool decode_lookups(struct arena *arena, struct text message, lookup_list *lookups);

// Never raises SIGPIPE.
bool send_message(int socket, struct text message);
// Returns false if the other end has gone.
bool receive_message(struct arena *arena, int socket, struct text *message);

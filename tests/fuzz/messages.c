// The input is a message to or from a worker. Whatever is decoded must survive another journey.
#include "driver/wire.h"
#include "tests/fuzz/fuzz.h"

void fuzz(struct arena *arena, struct text input) {
  struct request request;
  if (decode_request(arena, input, &request)) {
    struct text first = encode_request(arena, request);
    REQUIRE(decode_request(arena, first, &request));
    REQUIRE(same_bytes(first, encode_request(arena, request)));
  }
  struct outcome outcome = {0};
  if (decode_outcome(arena, input, &outcome)) {
    struct text first = encode_outcome(arena, outcome);
    REQUIRE(decode_outcome(arena, first, &outcome));
    REQUIRE(same_bytes(first, encode_outcome(arena, outcome)));
  }
}

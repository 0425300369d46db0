#include "driver/wire.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>

struct wire {
  struct arena *arena;
  struct text bytes;
  bool reading, malformed;
  size_t position;
};

static const char *take(struct wire *wire, size_t size) {
  wire->malformed |= size > wire->bytes.size - wire->position;
  if (wire->malformed)
    return NULL;
  wire->position += size;
  return wire->bytes.data + wire->position - size;
}

static uint64_t carry_number(struct wire *wire, uint64_t number) {
  if (!wire->reading) {
    text_append(wire->arena, &wire->bytes, &number, sizeof number);
    return number;
  }
  const char *bytes = take(wire, sizeof number);
  return bytes ? *(uint64_t *)memcpy(&number, bytes, sizeof number) : 0;
}

#define CARRY(wire, field) ((field) = (__typeof__(field))carry_number(wire, field))

// The bytes travel with a NUL after them, so that they can be used in place.
static const char *carry_bytes(struct wire *wire, const char *bytes, size_t *size) {
  CARRY(wire, *size);
  if (!wire->reading) {
    text_append(wire->arena, &wire->bytes, bytes, *size);
    text_append(wire->arena, &wire->bytes, "", 1);
    return bytes;
  }
  bytes = take(wire, *size);
  const char *end = take(wire, 1);
  wire->malformed |= !end || *end;
  if (wire->malformed)
    *size = 0;
  return wire->malformed ? "" : bytes;
}

static void carry_string(struct wire *wire, const char **string) {
  size_t size = *string ? strlen(*string) : 0;
  *string = carry_bytes(wire, *string, &size);
}

static void carry_text(struct wire *wire, struct text *text) {
  text->data = (char *)carry_bytes(wire, text->data, &text->size);
}

// Every item takes at least one number, which bounds what a damaged count can allocate.
static void *carry_array(struct wire *wire, void *items, size_t *count, size_t item_size) {
  CARRY(wire, *count);
  if (!wire->reading)
    return items;
  wire->malformed |= *count > (wire->bytes.size - wire->position) / sizeof(uint64_t);
  if (wire->malformed)
    *count = 0;
  return arena_alloc(wire->arena, *count, item_size);
}

#define CARRY_ARRAY(wire, items, count, carry_item)                                                \
  do {                                                                                             \
    (items) = (__typeof__(items))carry_array(wire, (void *)(items), &(count), sizeof *(items));    \
    for (size_t i = 0; i < (count); i++)                                                           \
      carry_item(wire, &(items)[i]);                                                               \
  } while (0)
#define CARRY_LIST(wire, list, carry_item) CARRY_ARRAY(wire, (list).items, (list).count, carry_item)

static void carry_source(struct wire *wire, devk_source *source) {
  carry_string(wire, &source->name);
  source->text = carry_bytes(wire, source->text, &source->size);
}

static void carry_request(struct wire *wire, struct request *request) {
  carry_string(wire, &request->folder);
  CARRY_LIST(wire, request->options, carry_string);
  CARRY_LIST(wire, request->inputs, carry_source);
  CARRY_LIST(wire, request->headers, carry_source);
  CARRY(wire, request->slice.is_slice);
  carry_string(wire, &request->slice.arch);
  carry_string(wire, &request->slice.emit);
}

static void carry_diagnostic(struct wire *wire, devk_diagnostic *diagnostic) {
  CARRY(wire, diagnostic->severity);
  carry_string(wire, &diagnostic->file);
  CARRY(wire, diagnostic->line);
  CARRY(wire, diagnostic->column);
  carry_string(wire, &diagnostic->message);
}

static void carry_param(struct wire *wire, devk_param *param) {
  carry_string(wire, &param->name);
  carry_string(wire, &param->type);
  CARRY(wire, param->size);
  CARRY(wire, param->align);
  CARRY(wire, param->offset);
  CARRY(wire, param->kind);
  CARRY(wire, param->element_kind);
  CARRY(wire, param->element_size);
  CARRY(wire, param->lanes);
  CARRY(wire, param->lane_kind);
}

static void carry_kernel(struct wire *wire, devk_kernel *kernel) {
  carry_string(wire, &kernel->name);
  carry_string(wire, &kernel->symbol);
  carry_string(wire, &kernel->spelling);
  carry_string(wire, &kernel->file);
  CARRY(wire, kernel->line);
  CARRY(wire, kernel->column);
  for (size_t axis = 0; axis < COUNT(kernel->block); axis++)
    CARRY(wire, kernel->block[axis]);
  CARRY_ARRAY(wire, kernel->params, kernel->param_count, carry_param);
}

static void carry_footprint(struct wire *wire, struct footprint *footprint) {
  CARRY(wire, footprint->shared_bytes);
  CARRY(wire, footprint->max_threads);
}

static void carry_member(struct wire *wire, struct c_member *member) {
  carry_string(wire, &member->name);
  CARRY(wire, member->type);
  CARRY(wire, member->position);
  CARRY(wire, member->width);
}

static void carry_type(struct wire *wire, struct c_type *type) {
  CARRY(wire, type->form);
  CARRY(wire, type->kind);
  carry_string(wire, &type->name);
  carry_string(wire, &type->alias);
  carry_string(wire, &type->file);
  CARRY(wire, type->nested);
  CARRY(wire, type->size);
  CARRY(wire, type->align);
  CARRY(wire, type->element);
  CARRY(wire, type->count);
  CARRY(wire, type->to_const);
  CARRY_LIST(wire, type->members, carry_member);
}

static void carry_index(struct wire *wire, size_t *index) { CARRY(wire, *index); }

static void carry_signature(struct wire *wire, struct c_signature *signature) {
  carry_string(wire, &signature->kernel);
  CARRY_LIST(wire, signature->params, carry_index);
}

static void carry_lookup(struct wire *wire, struct lookup *lookup) {
  CARRY(wire, lookup->kind);
  carry_string(wire, &lookup->name);
  CARRY(wire, lookup->answer.low);
  CARRY(wire, lookup->answer.high);
  CARRY(wire, lookup->stamp.low);
  CARRY(wire, lookup->stamp.high);
  CARRY(wire, lookup->identity);
  CARRY(wire, lookup->fleeting);
}

static void carry_outcome(struct wire *wire, struct outcome *outcome) {
  CARRY(wire, outcome->diagnostics.status);
  CARRY_LIST(wire, outcome->diagnostics.list, carry_diagnostic);
  carry_text(wire, &outcome->diagnostics.log);
  carry_text(wire, &outcome->code);
  carry_string(wire, &outcome->suffix);
  carry_string(wire, &outcome->target);
  carry_string(wire, &outcome->arch);
  CARRY_LIST(wire, outcome->kernels, carry_kernel);
  CARRY_LIST(wire, outcome->footprints, carry_footprint);
  CARRY_LIST(wire, outcome->types.types, carry_type);
  CARRY_LIST(wire, outcome->types.signatures, carry_signature);
  CARRY_LIST(wire, outcome->dependencies, carry_string);
  CARRY_LIST(wire, outcome->lookups, carry_lookup);
  CARRY(wire, outcome->repeatable);
  CARRY(wire, outcome->worker_spent);
}

static struct wire open_wire(struct arena *arena, const struct text *message) {
  struct wire wire = {.arena = arena, .reading = message};
  if (message)
    wire.bytes = *message;
  carry_number(&wire, 0); // the size
  return wire;
}

static struct text seal(struct wire *wire) {
  uint64_t size = wire->bytes.size - sizeof size;
  memcpy(wire->bytes.data, &size, sizeof size);
  return wire->bytes;
}

static bool is_consumed(const struct wire *wire) {
  return !wire->malformed && wire->position == wire->bytes.size;
}

struct text encode_request(struct arena *arena, struct request request) {
  struct wire wire = open_wire(arena, NULL);
  carry_request(&wire, &request);
  return seal(&wire);
}

struct text encode_outcome(struct arena *arena, struct outcome outcome) {
  struct wire wire = open_wire(arena, NULL);
  carry_outcome(&wire, &outcome);
  return seal(&wire);
}

struct text encode_lookups(struct arena *arena, lookup_list lookups) {
  struct wire wire = open_wire(arena, NULL);
  CARRY_LIST(&wire, lookups, carry_lookup);
  return seal(&wire);
}

bool decode_lookups(struct arena *arena, struct text message, lookup_list *lookups) {
  struct wire wire = open_wire(arena, &message);
  CARRY_LIST(&wire, *lookups, carry_lookup);
  return is_consumed(&wire);
}

bool decode_request(struct arena *arena, struct text message, struct request *request) {
  struct wire wire = open_wire(arena, &message);
  *request = (struct request){0};
  carry_request(&wire, request);
  return is_consumed(&wire);
}

bool decode_outcome(struct arena *arena, struct text message, struct outcome *outcome) {
  struct wire wire = open_wire(arena, &message);
  struct outcome decoded = {.diagnostics = {.arena = arena, .color = outcome->diagnostics.color}};
  carry_outcome(&wire, &decoded);
  if (is_consumed(&wire))
    *outcome = decoded;
  return is_consumed(&wire);
}

bool send_message(int socket, struct text message) {
  for (size_t done = 0; done < message.size;) {
    ssize_t count = send(socket, message.data + done, message.size - done, MSG_NOSIGNAL);
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return false;
  }
  return true;
}

static bool receive_bytes(struct arena *arena, int socket, struct text *message, size_t size) {
  text_reserve(arena, message, size);
  for (size_t end = message->size + size; message->size < end;) {
    ssize_t count = recv(socket, message->data + message->size, end - message->size, MSG_WAITALL);
    if (count > 0)
      message->size += (size_t)count;
    else if (count == 0 || errno != EINTR)
      return false;
  }
  return true;
}

bool receive_message(struct arena *arena, int socket, struct text *message) {
  uint64_t size;
  *message = (struct text){0};
  if (!receive_bytes(arena, socket, message, sizeof size))
    return false;
  memcpy(&size, message->data, sizeof size);
  return receive_bytes(arena, socket, message, size);
}

// --check: finds the object that each access belongs to, and tests its bounds and alignment.
#include "runtime/cpu/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An address this close to an object is taken to be meant for it.
enum { NEAR = 4096 };

static bool allocate_shadow(struct shadow *shadow, size_t count) {
  shadow->write = calloc(3 * count, sizeof(record));
  shadow->read = shadow->write + count;
  shadow->other_read = shadow->read + count;
  return shadow->write;
}

bool check_begin_launch(struct worker *worker) {
  const struct launch *launch = worker->launch;
  struct checker *checker = worker->checker = calloc(1, sizeof *checker);
  if (!checker)
    return false;
  size_t shared_size = launch->module->dynamic_shared_offset + launch->dynamic_shared_bytes;
  checker->sites = calloc(launch->module->site_count + 1, sizeof *checker->sites);
  checker->log = malloc(LOG_SIZE * sizeof *checker->log);
  return checker->log && checker->sites && allocate_shadow(&checker->words, shared_size / 4 + 1) &&
         allocate_shadow(&checker->bytes, shared_size + 4);
}

void check_end_launch(struct worker *worker) {
  struct checker *checker = worker->checker;
  if (!checker)
    return;
  for (size_t i = 0; checker->sites && i < worker->launch->module->site_count; i++)
    free(checker->sites[i].attendance);
  free(checker->sites);
  free(checker->log);
  free(checker->heard_from);
  free(checker->words.write);
  free(checker->bytes.write);
  free(checker);
  worker->checker = NULL;
}

// A checker is replaced long before its clock could wrap.
void check_begin_block(struct worker *worker) {
  if (worker->checker->now > INT32_MAX) {
    check_end_launch(worker);
    if (!check_begin_launch(worker))
      abandon(worker, out_of_memory());
  }
  struct checker *checker = worker->checker;
  checker->block++;
  order_threads(checker);
  checker->block_began = checker->now;
  if (checker->has_stack_objects)
    memset(checker->stacks, 0, sizeof checker->stacks);
  checker->has_stack_objects = false;
}

void __devk_cpu_track(unsigned thread, struct cpu_stack_object *object, const char *address,
                      unsigned long size) {
  struct checker *checker = this_worker->checker;
  *object = (struct cpu_stack_object){checker->stacks[thread], address, size};
  checker->stacks[thread] = object;
  checker->has_stack_objects = true;
}

void __devk_cpu_untrack(unsigned thread, const void *limit) {
  const struct cpu_stack_object **newest = &this_worker->checker->stacks[thread];
  while (*newest && (uintptr_t)*newest < (uintptr_t)limit)
    *newest = (*newest)->older;
}

// Keeps the object that the address lies in, or failing that the nearest.
struct search {
  const char *address;
  struct object best;
  size_t distance;
};

static void consider(struct search *search, struct object object) {
  size_t offset = (uintptr_t)search->address - (uintptr_t)object.start;
  size_t distance = (ptrdiff_t)offset < 0  ? -offset + 1
                    : offset < object.size ? 0
                                           : offset - object.size + 1;
  if (distance < search->distance) {
    search->best = object;
    search->distance = distance;
  }
}

static void search_shared(const struct worker *worker, struct search *search) {
  const struct cpu_module *module = worker->launch->module;
  for (const struct cpu_variable *at = module->shared; at < module->shared + module->shared_count;
       at++)
    consider(search, (struct object){worker->shared.start + at->address, at->size, CPU_SHARED,
                                     "shared variable", at->name});
  consider(search, (struct object){worker->shared.start + module->dynamic_shared_offset,
                                   worker->launch->dynamic_shared_bytes, CPU_SHARED,
                                   "dynamic shared memory", NULL});
}

static void search_global(const struct worker *worker, struct search *search) {
  const struct launch *launch = worker->launch;
  const struct cpu_module *module = launch->module;
  for (const struct allocation *at = launch->function->module->device->allocations; at;
       at = at->next)
    consider(search, (struct object){at->address, at->size, CPU_GLOBAL, "a global buffer", NULL});
  for (const struct cpu_variable *at = module->globals; at < module->globals + module->global_count;
       at++)
    consider(search, (struct object){(char *)at->address, at->size, CPU_GLOBAL, "global variable",
                                     at->name});
  consider(search, (struct object){launch->block.arguments, launch->argument_bytes, CPU_GLOBAL,
                                   "the kernel's parameters", NULL});
  consider(search, (struct object){(char *)worker->error_numbers, sizeof worker->error_numbers,
                                   CPU_GLOBAL, "errno", NULL});
}

static struct search find_object(const struct worker *worker, unsigned thread,
                                 const char *address) {
  struct search search = {.address = address, .distance = SIZE_MAX};
  for (const struct cpu_stack_object *at = worker->checker->stacks[thread]; at && search.distance;
       at = at->older)
    consider(&search, (struct object){at->address, at->size, CPU_STACK, "a stack variable", NULL});
  if (search.distance)
    search_shared(worker, &search);
  if (search.distance)
    search_global(worker, &search);
  struct object block;
  if (search.distance && find_heap_block(address, &block))
    consider(&search, block);
  return search;
}

static struct object_name name_object(const struct object *object) {
  struct object_name name;
  if (object->name)
    snprintf(name.text, sizeof name.text, "%s '%s'", object->kind, object->name);
  else
    snprintf(name.text, sizeof name.text, "%s", object->kind);
  return name;
}

struct object_name name_shared(const struct worker *worker, size_t *offset) {
  struct search search = {.address = worker->shared.start + *offset, .distance = SIZE_MAX};
  search_shared(worker, &search);
  *offset = (size_t)(search.address - search.best.start);
  return name_object(&search.best);
}

const char *name_access(unsigned access) {
  static const char *const names[] = {"read", "write", "atomic access", "atomic access"};
  return names[access & (CPU_WRITES | CPU_ATOMIC)];
}

[[noreturn]] static void fail_bounds(struct worker *worker, unsigned thread, const char *address,
                                     size_t size, const struct object *object, cpu_site_ref site) {
  if (!object)
    fail_at(worker, site, thread, "out-of-bounds %s of %zu bytes at address %#zx, which is %s",
            name_access(site->access), size, (size_t)address,
            (uintptr_t)address < NEAR ? "null or near it" : "in no live object");
  fail_at(worker, site, thread,
          "out-of-bounds %s of %zu bytes at offset %td of %s, which has %zu bytes",
          name_access(site->access), size, address - object->start, name_object(object).text,
          object->size);
}

static struct shared_access describe(const struct worker *worker, unsigned thread, unsigned lanes,
                                     const char *address, long stride, size_t size,
                                     cpu_site_ref site) {
  return (struct shared_access){at_time(worker->checker->now) + (site->order << THREAD_BITS) +
                                    thread,
                                lanes,
                                (uint32_t)size,
                                site->count,
                                (int32_t)(address - worker->shared.start),
                                (int32_t)stride};
}

// One thread's access, with nothing taken from the last one.
static void check_one(struct worker *worker, unsigned thread, const char *address, size_t size,
                      const char *origin, cpu_site_ref site) {
  struct search search = find_object(worker, thread, origin ? origin : address);
  if (origin && search.distance > 1)
    search = find_object(worker, thread, address);
  const struct object *object = &search.best;
  if (!object_holds(object, address, size))
    fail_bounds(worker, thread, address, size, search.distance < NEAR ? object : NULL, site);
  if ((uintptr_t)address & (site->align - 1))
    fail_at(worker, site, thread,
            "misaligned %s of %zu bytes at offset %td of %s: its type needs a multiple of %u",
            name_access(site->access), size, address - object->start, name_object(object).text,
            site->align);
  struct site_state *state = &worker->checker->sites[site->order];
  state->site = site;
  state->origin = origin;
  state->written_block *= state->object.start == object->start;
  state->object =
      object->space == CPU_STACK || object->kind == heap_kind ? (struct object){0} : *object;
  struct shared_access access = describe(worker, thread, 1, address, 0, size, site);
  access.count = 1;
  if (object->space == CPU_SHARED)
    check_shared(worker, state, access);
}

static bool is_sound_on_stack(unsigned thread, const char *address, size_t size, const char *origin,
                              cpu_site_ref site) {
  const struct cpu_stack_object *at = this_worker->checker->stacks[thread];
  while (at && at->address != origin)
    at = at->older;
  return at &&
         object_holds(&(struct object){.start = at->address, .size = at->size}, address, size) &&
         !(((uintptr_t)address | site->step) & (site->align - 1));
}

[[gnu::noinline]] static void check_each(unsigned thread, unsigned lanes, const char *address,
                                         long stride, size_t size, const char *origin,
                                         cpu_site_ref site) {
  EACH_LANE(lane, size ? lanes : 0) {
    const char *first = address + lane * stride;
    if (is_sound_on_stack(thread + lane, first, size + (site->count - 1) * site->step, origin,
                          site))
      continue;
    for (unsigned i = 0; i < site->count; i++)
      check_one(this_worker, thread + lane, first + i * site->step, size, origin, site);
    unsigned others = lanes & ~1U << lane;
    // The site now knows an object, which probably holds what the other lanes use.
    if (others && this_worker->checker->sites[site->order].object.size) {
      __devk_cpu_access(thread, others, address, stride, size, origin, site);
      return;
    }
  }
}

// Nearly every access goes where its site's last one went.
void __devk_cpu_access(unsigned thread, unsigned lanes, const char *address, long stride,
                       unsigned long size, const char *origin, cpu_site_ref site) {
  struct worker *worker = this_worker;
  struct checker *checker = worker->checker;
  struct site_state *state = &checker->sites[site->order];
  size_t offset = (uintptr_t)address - (uintptr_t)state->object.start, room = state->object.size;
  size_t first = offset + __builtin_ctz(lanes) * stride,
         last = offset + (CPU_WARP - 1 - __builtin_clz(lanes)) * stride;
  size_t highest = first > last ? first : last, extent = size + (site->count - 1) * site->step;
  if (state->origin != origin || highest >= room || extent > room - highest ||
      ((uintptr_t)address | stride | site->step) & (site->align - 1)) {
    check_each(thread, lanes, address, stride, size, origin, site);
    return;
  }
  if (state->object.space != CPU_SHARED)
    return;

  if (state->written_block == checker->block && highest + extent <= state->written_end &&
      checker->next_entry && checker->next_entry < checker->log + LOG_SIZE)
    *checker->next_entry++ = describe(worker, thread, lanes, address, stride, size, site);
  else
    check_shared(worker, state, describe(worker, thread, lanes, address, stride, size, site));
}

// The contract between a shared object that the cpu target emits and the runtime that loads it.
// Every field of a table is 8 bytes wide, so the compiler can write them as plain lists.
#pragma once

#include <stdarg.h>
#include <stdint.h>

#define CPU_MODULE_SYMBOL "__devk_cpu_module"
// Generated code calls a service as a function of this prefix and the service's name.
#define CPU_PREFIX "__devk_cpu_"

enum {
  CPU_ABI_VERSION = 4,
  CPU_WARP = 32,
  CPU_MAX_THREADS = 1024,
  CPU_MAX_SHARED = 227 << 10,
  CPU_MAX_PARAMETERS = 32764,
  CPU_MAX_FRAME = 512 << 10,
};

struct cpu_block {
  char *shared;
  const char *arguments;
  unsigned id[3], size[3], grid[3];
};

struct cpu_thread {
  const struct cpu_block *block;
  unsigned id[3];
};

// An access without CPU_WRITES reads. A copy may carry bytes that nothing wrote, such as padding.
enum cpu_access { CPU_WRITES = 1, CPU_ATOMIC = 2, CPU_COPIES = 4 };

// A place in the code.
typedef const struct cpu_site {
  unsigned order;         // in the module, from 0
  unsigned access, align; // of a checked access
  unsigned count, step;   // it stands for so many, each `step` bytes after the last
  char place[];           // "file:line", or empty if lines were not kept
} *cpu_site_ref;

// In checked code, this follows each object on the stack.
struct cpu_stack_object {
  const struct cpu_stack_object *older;
  const char *address;
  unsigned long size;
};

enum cpu_space { CPU_GLOBAL, CPU_SHARED, CPU_STACK };
enum cpu_warp_operation { CPU_SYNC, CPU_BALLOT, CPU_READ_LANE, CPU_ACTIVE_MASK };

// A `thread` is a flat index in the block. A barrier returns the sum of the votes.
#define CPU_SERVICES(X)                                                                            \
  X(const struct cpu_thread *, self, void)                                                         \
  X(unsigned, barrier, unsigned votes, cpu_site_ref site)                                          \
  X(unsigned, warp, unsigned operation, unsigned mask, unsigned value, unsigned lane,              \
    cpu_site_ref site)                                                                             \
  X(void, exit, void)                                                                              \
  X(unsigned, space, const void *address)                                                          \
  X(void, yield, void)                                                                             \
  X(void, trap, unsigned thread, cpu_site_ref site)                                                \
  X(void, assertion, unsigned thread, const char *condition, const char *file, unsigned line)      \
  X(int, print, const char *format, va_list arguments)                                             \
  X(void *, allocate, unsigned long size)                                                          \
  X(void, release, unsigned thread, void *address, cpu_site_ref site)                              \
  X(int *, error_number, unsigned thread)                                                          \
  X(long, cycles, void)                                                                            \
  CPU_CHECKS(X)

// Only code built with --check calls these. Bit i of `lanes` stands for thread + i.
// - access: lane i is about to use address + i * stride. `origin` is what that came from, or null.
// - pass: the lanes are at work beyond the site of a barrier or warp operation.
// - meet: the lanes of a vector make a warp operation, with a mask and a source for each.
// - track, untrack: a stack object begins; all those below `limit` end.
#define CPU_CHECKS(X)                                                                              \
  X(void, access, unsigned thread, unsigned lanes, const char *address, long stride,               \
    unsigned long size, const char *origin, cpu_site_ref site)                                     \
  X(void, pass, unsigned thread, unsigned lanes, cpu_site_ref site)                                \
  X(void, meet, unsigned thread, unsigned lanes, unsigned operation, const unsigned *masks,        \
    const unsigned *sources, cpu_site_ref site)                                                    \
  X(void, track, unsigned thread, struct cpu_stack_object *object, const char *address,            \
    unsigned long size)                                                                            \
  X(void, untrack, unsigned thread, const void *limit)

#define CPU_SERVICE_FUNCTION(result, name, ...) result __devk_cpu_##name(__VA_ARGS__);
#define CPU_SERVICE_POINTER(result, name, ...) result (*name)(__VA_ARGS__);

// One compiled form of a kernel. Without fibers, a call runs a whole block. With them, it runs the
// `lanes` threads from x on, in one row, and may wait for the block's other calls. `frames` has
// `frame_bytes` for each such run of threads, and starts a page.
struct cpu_code {
  void (*run)(const struct cpu_block *block, char *frames, unsigned x, unsigned y, unsigned z);
  uint64_t lanes, needs_fibers, frame_bytes;
};

struct cpu_parameter {
  uint64_t offset, size;
};

struct cpu_kernel {
  const char *symbol;
  struct cpu_code scalar, vector; // the second may be all zeros
  uint64_t max_threads;           // 0 if there is no bound
  uint64_t static_shared_bytes;
  uint64_t parameter_count;
  const struct cpu_parameter *parameters;
};

struct cpu_variable {
  const char *name;
  uint64_t address; // in shared memory, an offset
  uint64_t size, is_exported;
};

struct cpu_module {
  uint64_t version;
  struct cpu_services {
    CPU_SERVICES(CPU_SERVICE_POINTER)
  } services;     // the runtime fills these in
  uint64_t level; // of x86-64, from 1 to 4
  uint64_t is_checked, site_count;
  uint64_t dynamic_shared_offset; // all static shared variables lie before it
  uint64_t kernel_count;
  const struct cpu_kernel *kernels;
  uint64_t global_count;
  const struct cpu_variable *globals;
  uint64_t shared_count;
  const struct cpu_variable *shared;
};

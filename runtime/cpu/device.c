// The host's processor as a device. A module is a shared object, loaded from memory, and a launch
// returns when its kernel has ended.
#include "runtime/cpu/cpu.h"
#include "support/file.h"

#include <cpuid.h>
#include <dlfcn.h>
#include <elf.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE = 4096, ALIGNMENT = 256, MOST_GUARDS = 4096, HUGE_PAGE = 2 << 20 };

struct cpu {
  alignas(PAGE) char arguments[CPU_MAX_PARAMETERS];
  unsigned level, cores;
  size_t allocation_count;
  struct pool *pool;
  char *stacks[MOST_STACKS];
};

struct library {
  int file; // stays open, so that its path is unique and a debugger can read it
  void *handle;
  struct cpu_module *table;
};

static unsigned host_level(void) {
  __builtin_cpu_init();
  return __builtin_cpu_supports("x86-64-v4")   ? 4
         : __builtin_cpu_supports("x86-64-v3") ? 3
         : __builtin_cpu_supports("x86-64-v2") ? 2
                                               : 1;
}

static void read_brand(char *name, size_t size) {
  unsigned words[13] = {0};
  for (unsigned i = 0, *at = words; i < 3; i++, at += 4)
    __get_cpuid(0x80000002 + i, at, at + 1, at + 2, at + 3);
  const char *brand = (const char *)words + strspn((const char *)words, " ");
  int length = (int)strlen(brand);
  while (length && brand[length - 1] == ' ')
    length--;
  snprintf(name, size, "%.*s", length, brand);
}

static unsigned usable_cores(void) {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? (unsigned)CPU_COUNT(&set) : CPU_SETSIZE;
}

static devk_error *open_cpu(devk_device *device, unsigned index) {
  if (index)
    return runtime_error(DEVK_ERROR_UNAVAILABLE, "cpu: all cores are one device, number 0");
  struct cpu *cpu = device->state = aligned_alloc(PAGE, sizeof *cpu);
  if (!cpu)
    return out_of_memory();
  *cpu = (struct cpu){.level = host_level(), .cores = usable_cores()};
  read_brand(device->name, sizeof device->name);
  snprintf(device->arch, sizeof device->arch, cpu->level > 1 ? "x86-64-v%u" : "x86-64", cpu->level);
  // A GPU's limits, so that what runs here also launches there.
  devk_device_info *info = &device->info;
  info->max_threads = CPU_MAX_THREADS;
  info->max_shared_bytes = CPU_MAX_SHARED;
  memcpy(info->max_block, (unsigned[]){CPU_MAX_THREADS, CPU_MAX_THREADS, 64}, sizeof(unsigned[3]));
  memcpy(info->max_grid, (unsigned[]){INT32_MAX, UINT16_MAX, UINT16_MAX}, sizeof(unsigned[3]));
  return (cpu->pool = pool_create(cpu->cores)) ? NULL : out_of_memory();
}

static void close_cpu(devk_device *device) {
  struct cpu *cpu = device->state;
  if (!cpu)
    return;
  pool_destroy(cpu->pool);
  for (size_t i = 0; i < MOST_STACKS; i++)
    stack_destroy(cpu->stacks[i]);
  free(cpu);
}

static unsigned rank(const devk_device *device, const devk_image *image) {
  const char *version = image->arch ? strstr(image->arch, "-v") : NULL;
  unsigned level = version ? (unsigned)(version[2] - '0') : 1;
  return level <= ((struct cpu *)device->state)->level ? level : 0;
}

// The loader would fault on a file that is cut short. The section table comes last.
static bool is_whole_object(const char *code, size_t size) {
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)code;
  return size >= sizeof *header && memcmp(code, ELFMAG, SELFMAG) == 0 &&
         header->e_machine == EM_X86_64 && header->e_shoff <= size &&
         header->e_shnum * sizeof(Elf64_Shdr) <= size - header->e_shoff;
}

static devk_error *open_library(struct library *library, const char *code, size_t size) {
  if (!is_whole_object(code, size))
    return runtime_error(DEVK_ERROR_INVALID,
                         "cpu: the code is not a whole shared object from --target cpu");
  library->file = memfd_create("devk-kernels", MFD_CLOEXEC);
  if (library->file < 0 || !write_descriptor(library->file, code, size))
    return runtime_error(DEVK_ERROR_DRIVER, "cpu: cannot put the code in memory: %m");
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), library->file);
  if (!(library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL)))
    return runtime_error(DEVK_ERROR_DRIVER, "cpu: cannot load the code: %s", dlerror());
  library->table = dlsym(library->handle, CPU_MODULE_SYMBOL);
  if (!library->table || library->table->version != CPU_ABI_VERSION)
    return runtime_error(DEVK_ERROR_INVALID, "cpu: the code is not from this version of devk");
  return NULL;
}

static void unload(devk_module *module) {
  struct library *library = module->state;
  if (library->handle)
    dlclose(library->handle);
  if (library->file >= 0)
    close(library->file);
  free(library);
}

static devk_error *load(devk_module *module, const char *code, size_t size) {
  struct library *library = module->state = malloc(sizeof *library);
  if (!library)
    return out_of_memory();
  *library = (struct library){.file = -1};
  devk_error *error = open_library(library, code, size);
  if (!error && library->table->level > ((struct cpu *)module->device->state)->level)
    error = runtime_error(DEVK_ERROR_INVALID, "cpu: the code needs x86-64-v%u, but this is %s",
                          (unsigned)library->table->level, module->device->arch);
#define SERVICE(result, name, ...) __devk_cpu_##name,
  if (error)
    unload(module);
  else
    library->table->services = (struct cpu_services){CPU_SERVICES(SERVICE)};
  return error;
}

static const struct cpu_module *table_of(const devk_module *module) {
  return ((struct library *)module->state)->table;
}

static devk_error *find_function(devk_function *function, const char *symbol) {
  const struct cpu_module *table = table_of(function->module);
  for (const struct cpu_kernel *at = table->kernels; at < table->kernels + table->kernel_count;
       at++) {
    if (!equals(at->symbol, symbol))
      continue;
    function->state = (void *)at;
    function->static_shared_bytes = at->static_shared_bytes;
    if (at->max_threads && at->max_threads < function->max_threads)
      function->max_threads = (unsigned)at->max_threads;
    return NULL;
  }
  return no_symbol_error("kernel", symbol);
}

static devk_error *find_global(devk_module *module, const char *name, void **address,
                               size_t *size) {
  const struct cpu_module *table = table_of(module);
  for (size_t i = 0; i < table->global_count; i++) {
    if (!table->globals[i].is_exported || !equals(table->globals[i].name, name))
      continue;
    *address = (void *)table->globals[i].address;
    *size = table->globals[i].size;
    return NULL;
  }
  return no_symbol_error("global", name);
}

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) & -unit; }

// Memory ends just before a page that faults, so running off its end does not go unnoticed.
static devk_error *allocate(devk_device *device, struct allocation *allocation) {
  struct cpu *cpu = device->state;
  size_t size = round_up(allocation->size, PAGE);
  char *pages =
      size < allocation->size || size + PAGE < size
          ? MAP_FAILED
          : mmap(NULL, size + PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED)
    return runtime_error(DEVK_ERROR_MEMORY, "cpu: cannot allocate %zu bytes", allocation->size);
  if (cpu->allocation_count++ < MOST_GUARDS)
    mprotect(pages + size, PAGE, PROT_NONE);
  if (size >= HUGE_PAGE)
    madvise(pages, size, MADV_HUGEPAGE);
  allocation->state = pages;
  allocation->address = pages + size - round_up(allocation->size, ALIGNMENT);
  return NULL;
}

static void release(devk_device *device, struct allocation *allocation) {
  ((struct cpu *)device->state)->allocation_count--;
  munmap(allocation->state, round_up(allocation->size, PAGE) + PAGE);
}

static devk_error *copy([[maybe_unused]] devk_device *device, void *to, const void *from,
                        size_t size) {
  memmove(to, from, size);
  return NULL;
}

static devk_error *pack_arguments(struct cpu *cpu, const struct cpu_kernel *kernel,
                                  const devk_arg *args, size_t count) {
  if (count != kernel->parameter_count)
    return runtime_error(DEVK_ERROR_INVALID, "kernel '%s' takes %u arguments, not %zu",
                         kernel->symbol, (unsigned)kernel->parameter_count, count);
  for (size_t i = 0; i < count; i++) {
    const struct cpu_parameter *parameter = &kernel->parameters[i];
    if (args[i].size != parameter->size)
      return runtime_error(DEVK_ERROR_INVALID, "argument %zu of kernel '%s' has %u bytes, not %zu",
                           i + 1, kernel->symbol, (unsigned)parameter->size, args[i].size);
    memcpy(cpu->arguments + parameter->offset, args[i].value, args[i].size);
  }
  return NULL;
}

// A vector holds threads of one row. Very short rows would leave it nearly empty, and one that
// stands for a warp must hold exactly that warp.
static const struct cpu_code *choose_code(const struct cpu_kernel *kernel, const unsigned *size) {
  enum { SHORTEST_ROW = 4 };
  bool rows_are_warps = size[0] % CPU_WARP == 0 || size[1] * size[2] == 1;
  bool fits = size[0] >= SHORTEST_ROW && (kernel->vector.lanes != CPU_WARP || rows_are_warps);
  return kernel->vector.run && fits ? &kernel->vector : &kernel->scalar;
}

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

static void divide_work(struct launch *launch, unsigned cores) {
  enum { SHARES_PER_WORKER = 32 };
  const unsigned *size = launch->block.size, *grid = launch->block.grid;
  unsigned lanes = (unsigned)launch->code->lanes;
  unsigned units = (size[0] + lanes - 1) / lanes * size[1] * size[2];
  launch->unit_count = launch->code->needs_fibers ? units : 1;
  launch->frame_bytes = units * launch->code->frame_bytes;
  launch->block_count = (uint64_t)grid[0] * grid[1] * grid[2];
  launch->worker_count =
      (unsigned)smaller(smaller(cores, launch->block_count), MOST_STACKS / launch->unit_count);
  launch->chunk = launch->block_count / launch->worker_count / SHARES_PER_WORKER + 1;
}

static devk_error *launch_kernel(devk_function *function, const devk_shape *shape,
                                 const devk_arg *args, size_t count) {
  struct cpu *cpu = function->module->device->state;
  devk_error *error = pack_arguments(cpu, function->state, args, count);
  if (error)
    return error;
  struct launch launch = {.function = function,
                          .module = table_of(function->module),
                          .code = choose_code(function->state, shape->block),
                          .block.arguments = cpu->arguments,
                          .dynamic_shared_bytes = shape->shared_bytes,
                          .stacks = cpu->stacks};
  const struct cpu_kernel *kernel = function->state;
  if (count)
    launch.argument_bytes =
        kernel->parameters[count - 1].offset + kernel->parameters[count - 1].size;
  memcpy(launch.block.size, shape->block, sizeof shape->block);
  memcpy(launch.block.grid, shape->grid, sizeof shape->grid);
  divide_work(&launch, cpu->cores);
  pool_run(cpu->pool, &launch);
  return launch.error;
}

static devk_error *synchronize([[maybe_unused]] devk_device *device) { return NULL; }

const struct backend cpu_backend = {
    .name = "cpu",
    .target = "cpu",
    .open = open_cpu,
    .close = close_cpu,
    .load = load,
    .unload = unload,
    .find_function = find_function,
    .find_global = find_global,
    .alloc = allocate,
    .free = release,
    .copy_to_device = copy,
    .copy_to_host = copy,
    .launch = launch_kernel,
    .synchronize = synchronize,
    .rank = rank,
};

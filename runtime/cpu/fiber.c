// Stacks, and switching between them. swapcontext would make a system call at every barrier.
#include "runtime/cpu/cpu.h"

#include <sys/mman.h>

// The rest of the stack is for calls: the kernel's own, and the C library's.
enum { STACK_BYTES = 4 * CPU_MAX_FRAME, GUARD_BYTES = 64 << 10 };

char *stack_create(void) {
  char *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    return NULL;
  if (mprotect(stack, GUARD_BYTES, PROT_NONE) == 0)
    return stack;
  stack_destroy(stack);
  return NULL;
}

void stack_destroy(char *stack) {
  if (stack)
    munmap(stack, STACK_BYTES);
}

bool stack_holds(const char *stack, const void *address) {
  return (uintptr_t)address - (uintptr_t)stack < STACK_BYTES;
}

// A context is a stack pointer, with the callee-saved registers and a return address above it.
[[gnu::naked]] void context_switch([[maybe_unused]] void **save, [[maybe_unused]] void *load) {
  __asm__("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
          "mov %rsp, (%rdi); mov %rsi, %rsp\n"
          "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
          "ret");
}

// The directive ends a debugger's backtrace here.
[[gnu::naked]] static void begin(void) {
  __asm__(".cfi_undefined rip\n"
          "mov %r15, %rdi; call *%r14; ud2");
}

// Tops at one offset in their pages would compete for the same few cache sets.
void *context_create(char *stack, unsigned index, void (*function)(char *stack)) {
  struct frame {
    char *r15;
    void (*r14)(char *);
    void *others[4];
    void (*resume)(void);
  } *frame = (struct frame *)(stack + STACK_BYTES - (size_t)(index % 64) * 448) - 1;
  *frame = (struct frame){.r15 = stack, .r14 = function, .resume = begin};
  return frame;
}

// File-scope assembly for the host costs nothing.
// expect: 1
__asm__(".text\n.globl answer\nanswer: movl $42, %eax\nret");
int answer(void);
int main(void) { return answer(); }

[[clang::device_kernel]] void test(unsigned long long *out, const int *in) { out[0] = in[0]; }

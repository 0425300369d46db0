// libdevk, through its public header.
#include "tests/unit/suite.h"

#include <devk/devk.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char kernel[] = "[[clang::device_kernel]] void k(int *p, char c) { *p = c; }";

static devk_compiler *compiler;

static void create(void) { compiler = devk_compiler_create(); }
static void destroy(void) { devk_compiler_destroy(compiler); }

static devk_result *compile(const char *text, const char *option) {
  const char *options[] = {"--no-cache", option};
  return devk_compile(compiler, &(devk_source){"k.c", text, strlen(text)}, 1, options,
                      option ? 2 : 1);
}

static devk_result *compile_into_cache(void) {
  char unique[32];
  snprintf(unique, sizeof unique, "-DRUN=%d", getpid());
  return devk_compile(compiler, &(devk_source){"k.c", kernel, 0}, 1, (const char *[]){unique}, 1);
}

static void expect(devk_result *result, devk_status status, const char *part) {
  ck_assert_msg(devk_result_status(result) == status, "%s", devk_result_log(result));
  const char *text = status == DEVK_OK ? devk_result_code(result, NULL) : devk_result_log(result);
  ck_assert_msg(strstr(text, part), "'%s' is not in: %.900s", part, text);
  devk_result_destroy(result);
}

// 0 if this process has no child.
static pid_t worker(void) {
  char path[64], line[64] = "";
  snprintf(path, sizeof path, "/proc/self/task/%d/children", getpid());
  FILE *file = fopen(path, "r");
  ck_assert_ptr_nonnull(file);
  pid_t child = fgets(line, sizeof line, file) ? (pid_t)strtol(line, NULL, 10) : 0;
  fclose(file);
  return child;
}

START_TEST(describes_kernels) {
  devk_result *result = compile(kernel, NULL);
  size_t count, size;
  const devk_kernel *found = devk_result_kernels(result, &count);
  ck_assert_uint_eq(count, 1);
  ck_assert_str_eq(found->params[1].type, "char");
  ck_assert_uint_eq(found->params[1].offset, 8);
  ck_assert_int_eq(found->params[0].element_kind, DEVK_KIND_SIGNED);
  const char *code = devk_result_code(result, &size);
  ck_assert_uint_eq(strlen(code), size);
  expect(result, DEVK_OK, ".entry k(");
}

START_TEST(includes_headers_from_memory) {
  devk_source sources[] = {
      {"one.h", "#pragma once\n#include <sub/two.h>\nenum { ONE = TWO };", 0},
      {"sub/two.h", "#define TWO 4242\n#define KERNEL __attribute__((spir_kernel))", 0},
      {_i ? "some/folder/k.c" : "k.c",
       "#include \"one.h\"\n#include <one.h>\nKERNEL void k(int *p) { *p = ONE; }", 0}};
  devk_result *result = devk_compile(compiler, sources, 3, NULL, 0);
  size_t count;
  devk_result_dependencies(result, &count);
  ck_assert_uint_eq(count, 0);
  expect(result, DEVK_OK, "4242");
}

START_TEST(gives_structured_diagnostics) {
  devk_result *result = compile("\n[[clang::device_kernel]] void k(void) { oops; }", NULL);
  size_t count, size = 1;
  const devk_diagnostic *first = devk_result_diagnostics(result, &count);
  ck_assert_uint_eq(count, 1);
  ck_assert(first->severity == DEVK_ERROR && first->line == 2 && first->column == 41);
  ck_assert_str_eq(first->file, "k.c");
  ck_assert(!devk_result_code(result, &size) && size == 0);
  expect(result, DEVK_REFUSED, "k.c:2:41: error: use of undeclared identifier 'oops'");
  expect(compile(kernel, "--arhc=sm_90"), DEVK_USAGE, "did you mean '--arch'");
}

START_TEST(keeps_one_worker_until_destroyed) {
  ck_assert_int_eq(worker(), 0);
  expect(compile(kernel, NULL), DEVK_OK, "sm_75");
  pid_t first = worker();
  devk_result *kept = compile(kernel, "--arch=sm_90");
  ck_assert(first && worker() == first);
  devk_compiler_destroy(compiler);
  compiler = NULL;
  ck_assert_int_eq(worker(), 0);
  expect(kept, DEVK_OK, "sm_90");
}

// A compile that includes a pipe waits for as long as the pipe has no writer, or an open one.
static struct {
  char folder[32], path[64], source[96];
} endless;

static void make_endless(void) {
  ck_assert_ptr_nonnull(mkdtemp(strcpy(endless.folder, "/tmp/devk-test-XXXXXX")));
  snprintf(endless.path, sizeof endless.path, "%s/pipe", endless.folder);
  snprintf(endless.source, sizeof endless.source, "#include \"%s\"", endless.path);
  ck_assert_int_eq(mkfifo(endless.path, 0600), 0);
}

static void remove_endless(void) {
  unlink(endless.path);
  rmdir(endless.folder);
}

static void *kill_when_busy(void *victim) {
  int writer = open(endless.path, O_WRONLY);
  kill(*(pid_t *)victim, SIGKILL);
  close(writer);
  return NULL;
}

START_TEST(survives_a_dead_worker) {
  if (_i)
    signal(SIGCHLD, SIG_IGN);
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
  pid_t victim = worker();
  pthread_t killer;
  pthread_create(&killer, NULL, kill_when_busy, &victim);
  expect(compile(endless.source, NULL), DEVK_FAULT, "ended unexpectedly");
  pthread_join(killer, NULL);
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
  destroy();
  compiler = NULL;
  ck_assert_int_eq(worker(), 0);
}

START_TEST(ends_a_worker_that_was_stopped) {
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
  kill(worker(), SIGSTOP);
  expect(compile(endless.source, "--time-limit=1"), DEVK_REFUSED, "--time-limit");
  ck_assert_int_eq(worker(), 0);
}

static void do_nothing(int number) { (void)number; }

// Without SA_RESTART, the timer interrupts every system call that waits.
START_TEST(leaves_signals_to_its_host) {
  struct sigaction before[NSIG] = {0};
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
  for (int number = 1; number < NSIG; number++)
    sigaction(number, NULL, &before[number]);
  ualarm(1000, 1000);
  devk_result *result = compile_into_cache();
  destroy();
  compiler = NULL;
  ualarm(0, 0);
  expect(result, DEVK_OK, ".entry");
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  ck_assert(sigisemptyset(&blocked));
  for (int number = 1; number < NSIG; number++) {
    struct sigaction now = {0};
    sigaction(number, NULL, &now);
    ck_assert(now.sa_handler == before[number].sa_handler);
  }
}

START_TEST(is_not_swayed_by_the_llvm_of_its_host) {
  devk_result *alone = compile(kernel, NULL);
  ck_assert_ptr_null(dlsym(RTLD_DEFAULT, "LLVMContextCreate"));
  void (*set_options)(int, const char **, const char *) =
      dlsym(dlopen(SHARED_LLVM, RTLD_NOW | RTLD_GLOBAL), "LLVMParseCommandLineOptions");
  set_options(2, (const char *[]){"host", "-nvptx-short-ptr"}, "");
  destroy();
  create();
  expect(compile(kernel, NULL), DEVK_OK, devk_result_code(alone, NULL));
  devk_result_destroy(alone);
}

// A daemon's next descriptor is the one that it prints to.
START_TEST(works_in_a_host_with_no_standard_streams) {
  for (int stream = 0; stream < 3; stream++)
    close(stream);
  devk_result *first = compile(kernel, NULL);
  bool is_free = fcntl(0, F_GETFD) < 0 && fcntl(1, F_GETFD) < 0 && fcntl(2, F_GETFD) < 0;
  expect(first, DEVK_OK, ".entry");
  ck_assert(is_free);
}

START_TEST(replaces_a_worker_that_died_idle) {
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
  siginfo_t info;
  pid_t victim = worker();
  kill(victim, SIGKILL);
  waitid(P_PID, (id_t)victim, &info, WEXITED | WNOWAIT);
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
}

START_TEST(refuses_past_a_limit) {
  expect(compile(endless.source, "--time-limit=1"), DEVK_REFUSED, "--time-limit");
  expect(compile(endless.source, "--memory-limit=20"), DEVK_REFUSED, "--memory-limit");
  ck_assert_int_eq(worker(), 0);
}

START_TEST(works_on_both_sides_of_a_fork) {
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
  pid_t before = worker(), child = fork();
  if (!child) {
    bool ok = devk_result_ok(compile(kernel, NULL));
    devk_compiler_destroy(compiler);
    _exit(!ok);
  }
  int status;
  waitpid(child, &status, 0);
  ck_assert_int_eq(status, 0);
  expect(compile(kernel, NULL), DEVK_OK, ".entry");
  ck_assert_int_eq(worker(), before);
}

static void *compile_on_thread(void *unused) {
  (void)unused;
  devk_result_destroy(compile(kernel, NULL));
  return compile_into_cache();
}

START_TEST(gives_every_thread_the_same_bytes) {
  pthread_t threads[16];
  for (size_t i = 0; i < 16; i++)
    pthread_create(&threads[i], NULL, compile_on_thread, NULL);
  devk_result *alone = compile(kernel, NULL);
  for (size_t i = 0; i < 16; i++) {
    void *result;
    pthread_join(threads[i], &result);
    ck_assert_str_eq(devk_result_code(result, NULL), devk_result_code(alone, NULL));
    devk_result_destroy(result);
  }
  expect(alone, DEVK_OK, ".entry");
}

// lld must neither keep state nor disturb LLVM's options, on which variadic functions depend.
START_TEST(links_many_times_in_one_worker) {
  static const char variadic[] = "int printf(const char *, ...);\n"
                                 "[[clang::device_kernel]] void k(int n) { printf(\"%d\", n); }";
  devk_result *first = compile(kernel, "--target=amdgpu");
  pid_t linker = worker();
  size_t size, again_size;
  const char *code = devk_result_code(first, &size);
  for (int i = 0; i < 3; i++) {
    devk_result *again = compile(kernel, "--target=amdgpu");
    ck_assert_mem_eq(devk_result_code(again, &again_size), code, size);
    ck_assert_uint_eq(again_size, size);
    devk_result_destroy(again);
  }
  expect(first, DEVK_OK, "ELF");
  expect(compile(variadic, NULL), DEVK_OK, "vprintf, (param0, param1)");
  ck_assert_int_eq(worker(), linker);
}

START_TEST(gives_the_same_bytes_when_warm) {
  static const char calls[] = "__kernel void k(void (*f)(void)) { f(); }";
  devk_result *first = compile(calls, NULL);
  expect(compile(calls, NULL), DEVK_OK, devk_result_code(first, NULL));
  devk_result_destroy(first);
}

START_TEST(takes_a_null_result) { expect(NULL, DEVK_FAULT, "out of memory"); }

void add_tests(TCase *tests) {
  tcase_add_unchecked_fixture(tests, make_endless, remove_endless);
  tcase_add_checked_fixture(tests, create, destroy);
  tcase_add_test(tests, describes_kernels);
  tcase_add_loop_test(tests, includes_headers_from_memory, 0, 2);
  tcase_add_test(tests, gives_structured_diagnostics);
  tcase_add_test(tests, keeps_one_worker_until_destroyed);
  tcase_add_loop_test(tests, survives_a_dead_worker, 0, 2);
  tcase_add_test(tests, ends_a_worker_that_was_stopped);
  tcase_add_test(tests, leaves_signals_to_its_host);
  tcase_add_test(tests, is_not_swayed_by_the_llvm_of_its_host);
  tcase_add_test(tests, works_in_a_host_with_no_standard_streams);
  tcase_add_test(tests, replaces_a_worker_that_died_idle);
  tcase_add_test(tests, refuses_past_a_limit);
  tcase_add_test(tests, works_on_both_sides_of_a_fork);
  tcase_add_test(tests, gives_every_thread_the_same_bytes);
  tcase_add_test(tests, links_many_times_in_one_worker);
  tcase_add_test(tests, gives_the_same_bytes_when_warm);
  tcase_add_test(tests, takes_a_null_result);
}

// libdevk-runtime on the cpu device, through its public header.
#include "tests/unit/suite.h"

#include <devk/devk.h>
#include <devk/runtime.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const char source[] =
    "#include <devk/cuda.h>\n"
    "#include <assert.h>\n"
    "__device__ int total = 5;\n"
    "__global__ void add(int *p, short n) { p[blockIdx.x * blockDim.x + threadIdx.x] += n; }\n"
    "__global__ void count(int most) { __syncthreads(); assert(atomicAdd(&total, 1) < most); }\n"
    "__global__ void idle(int *p) { __syncthreads(); if (p) p[threadIdx.x] = 1; }\n";

enum { ELEMENTS = 256 };
static const devk_shape whole = {{ELEMENTS / 32}, {32}, 0}, one = {{1}, {1}, 0};

static devk_result *compiled;
static devk_image image;
static const devk_kernel *kernels;
static size_t kernel_count;
static devk_device *device;
static devk_module *module;

static void succeed(const devk_error *error) { ck_assert_msg(!error, "%s", error->message); }

static void expect(devk_error *error, devk_error_code code, const char *part) {
  ck_assert_msg(error, "no error says '%s'", part);
  ck_assert_msg(error->code == code && strstr(error->message, part), "%d: %s", error->code,
                error->message);
  devk_error_destroy(error);
}

static void compile(void) {
  devk_compiler *compiler = devk_compiler_create();
  compiled = devk_compile(compiler, &(devk_source){"k.c", source, 0}, 1,
                          (const char *[]){"--target=cpu", "--no-cache"}, 2);
  devk_compiler_destroy(compiler);
  ck_assert_msg(devk_result_ok(compiled), "%s", devk_result_log(compiled));
  image.target = "cpu";
  image.code = devk_result_code(compiled, &image.size);
  kernels = devk_result_kernels(compiled, &kernel_count);
}

static void forget(void) { devk_result_destroy(compiled); }

static void open_device(void) {
  succeed(devk_device_open("cpu", &device));
  succeed(devk_module_load(device, image.code, image.size, kernels, kernel_count, &module));
}

static void close_device(void) { devk_device_close(device); }

static devk_error *launch(const char *name, devk_shape shape, const devk_arg *args, size_t count) {
  devk_function *function;
  devk_error *error = devk_module_function(module, name, &function);
  if (!error)
    error = devk_launch(function, &shape, args, count);
  return error ? error : devk_synchronize(device);
}

static void *add_repeatedly(void *) {
  enum { TIMES = 50 };
  int values[ELEMENTS];
  for (int i = 0; i < ELEMENTS; i++)
    values[i] = i;
  void *buffer;
  short step = -3;
  succeed(devk_alloc(device, sizeof values, &buffer));
  succeed(devk_copy_to_device(device, buffer, values, sizeof values));
  for (int i = 0; i < TIMES; i++)
    succeed(launch("add", whole, (devk_arg[]){DEVK_ARG(buffer), DEVK_ARG(step)}, 2));
  succeed(devk_copy_to_host(device, values, buffer, sizeof values));
  for (int i = 0; i < ELEMENTS; i++)
    ck_assert_int_eq(values[i], i + TIMES * step);
  succeed(devk_free(device, buffer));
  return nullptr;
}

static int *find_total(void) {
  void *address;
  size_t size;
  succeed(devk_module_global(module, "total", &address, &size));
  ck_assert_uint_eq(size, sizeof(int));
  return address;
}

static int read_total(void) {
  int total;
  succeed(devk_copy_to_host(device, &total, find_total(), sizeof total));
  return total;
}

static devk_error *count_up_to(int most) {
  return launch("count", whole, &(devk_arg)DEVK_ARG(most), 1);
}

START_TEST(threads_share_a_device) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    ck_assert_int_eq(pthread_create(&threads[i], nullptr, add_repeatedly, nullptr), 0);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], nullptr);
}

START_TEST(each_module_has_its_own_globals) {
  succeed(count_up_to(1000));
  ck_assert_int_eq(read_total(), 5 + ELEMENTS);
  if (_i)
    devk_module_unload(module);
  succeed(devk_module_load_best(device, &image, 1, nullptr, 0, &module));
  ck_assert_int_eq(read_total(), 5);
  void *address;
  expect(devk_module_global(module, "sum", &address, nullptr), DEVK_ERROR_NOT_FOUND, "'sum'");
}

START_TEST(works_after_a_kernel_failed) {
  expect(count_up_to(40), DEVK_ERROR_KERNEL, "k.c:5: error: thread (");
  succeed(devk_copy_to_device(device, find_total(), &(int){0}, sizeof(int)));
  succeed(count_up_to(ELEMENTS));
  ck_assert_int_eq(read_total(), ELEMENTS);
}

START_TEST(checks_arguments) {
  void *buffer = nullptr;
  int wide = 1;
  devk_arg args[] = {DEVK_ARG(buffer), DEVK_ARG(wide)};
  expect(launch("add", one, args, 1), DEVK_ERROR_INVALID, "takes 2 arguments, not 1");
  expect(launch("add", one, args, 2), DEVK_ERROR_INVALID, "parameter 'n' of kernel 'add'");
  expect(launch("idle", one, &(devk_arg){nullptr, 8}, 1), DEVK_ERROR_INVALID, "argument 1");
  expect(launch("sub", one, args, 2), DEVK_ERROR_NOT_FOUND, "'sub'");
  succeed(devk_module_load(device, image.code, image.size, nullptr, 0, &module));
  expect(launch("add", one, args, 1), DEVK_ERROR_INVALID, "takes 2 arguments, not 1");
  expect(launch("add", one, args, 2), DEVK_ERROR_INVALID, "argument 2 of kernel 'add'");
  expect(launch("sub", one, args, 2), DEVK_ERROR_NOT_FOUND, "'sub'");
}

static devk_error *idle(devk_shape shape) {
  void *none = nullptr;
  return launch("idle", shape, &(devk_arg)DEVK_ARG(none), 1);
}

START_TEST(checks_shapes) {
  size_t most = devk_device_describe(device)->max_shared_bytes;
  succeed(idle((devk_shape){{2}, {16, 1, 64}, most}));
  expect(idle((devk_shape){{0}, {1}, 0}), DEVK_ERROR_INVALID, "grid's X is 0");
  expect(idle((devk_shape){{1, 65536}, {1}, 0}), DEVK_ERROR_INVALID, "grid's Y");
  expect(idle((devk_shape){{1}, {64, 32}, 0}), DEVK_ERROR_INVALID, "2048 threads");
  expect(idle((devk_shape){{1}, {1}, most + 1}), DEVK_ERROR_INVALID, "shared memory");
  expect(idle((devk_shape){{1}, {1}, SIZE_MAX}), DEVK_ERROR_INVALID, "shared memory");
}

START_TEST(checks_memory) {
  char host[16] = "";
  void *buffer, *other;
  expect(devk_alloc(device, SIZE_MAX, &other), DEVK_ERROR_MEMORY, "cannot allocate");
  succeed(devk_alloc(device, 0, &other));
  succeed(devk_alloc(device, 10, &buffer));
  succeed(devk_copy_to_device(device, (char *)buffer + 4, host, 6));
  expect(devk_copy_to_device(device, (char *)buffer + 4, host, 7), DEVK_ERROR_INVALID, "overruns");
  expect(devk_copy_to_host(device, host, other, 1), DEVK_ERROR_INVALID, "overruns");
  expect(devk_copy_to_host(device, host, nullptr, 1), DEVK_ERROR_INVALID, "null device");
  succeed(devk_free(device, buffer));
  expect(devk_free(device, buffer), DEVK_ERROR_INVALID, "no allocation");
}

START_TEST(loads_files) {
  char path[] = "/tmp/devk-runtime-XXXXXX";
  int file = mkstemp(path);
  ck_assert_int_eq(write(file, image.code, image.size), image.size);
  close(file);
  succeed(devk_module_load_file(device, path, nullptr, 0, &module));
  unlink(path);
  add_repeatedly(nullptr);
  expect(devk_module_load_file(device, path, nullptr, 0, &module), DEVK_ERROR_NOT_FOUND, path);
}

START_TEST(refuses_other_code) {
  expect(devk_module_load(device, "", 0, nullptr, 0, &module), DEVK_ERROR_INVALID, "empty");
  expect(devk_module_load(device, source, sizeof source, nullptr, 0, &module), DEVK_ERROR_INVALID,
         "--target cpu");
  expect(devk_module_load(device, image.code, image.size / 2, nullptr, 0, &module),
         DEVK_ERROR_INVALID, "whole");
  ck_assert_ptr_null(module);
}

START_TEST(chooses_devices_and_images) {
  devk_image images[] = {{"nvptx", "sm_80", "", 1}, image, image};
  images[2].arch = "x86-64-v2";
  ck_assert_ptr_eq(devk_device_pick(device, images, 3), &images[2]);
  expect(devk_module_load_best(device, images, 1, nullptr, 0, &module), DEVK_ERROR_NOT_FOUND,
         "--target cpu");
  devk_device *other;
  expect(devk_device_open("tpu", &other), DEVK_ERROR_INVALID, "cuda, opencl, cpu");
  expect(devk_device_open("cuda:999", &other), DEVK_ERROR_UNAVAILABLE, "cuda: ");
  setenv("DEVK_DEVICE", "cpu", true);
  expect(devk_device_open_for(images, 1, &other), DEVK_ERROR_NOT_FOUND, "no image");
  unsetenv("DEVK_DEVICE");
  succeed(devk_device_open_for(&image, 1, &other));
  ck_assert_str_eq(devk_device_describe(other)->kind, "cpu");
  devk_device_close(other);
}

START_TEST(times_launches) {
  double milliseconds;
  expect(devk_timer_stop(device, &milliseconds), DEVK_ERROR_INVALID, "not started");
  succeed(devk_timer_start(device));
  succeed(idle(whole));
  succeed(devk_timer_stop(device, &milliseconds));
  ck_assert_double_gt(milliseconds, 0);
}

static long peak_after(unsigned blocks) {
  struct rusage usage;
  succeed(idle((devk_shape){{blocks}, {32}, 0}));
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

START_TEST(memory_does_not_grow_with_the_grid) {
  enum { SLACK_KIB = 4096 };
  long small = peak_after(10'000);
  ck_assert_int_lt(peak_after(2'000'000), small + SLACK_KIB);
}

void add_tests(TCase *tests) {
  tcase_add_unchecked_fixture(tests, compile, forget);
  tcase_add_checked_fixture(tests, open_device, close_device);
  tcase_add_test(tests, threads_share_a_device);
  tcase_add_loop_test(tests, each_module_has_its_own_globals, 0, 2);
  tcase_add_test(tests, works_after_a_kernel_failed);
  tcase_add_test(tests, checks_arguments);
  tcase_add_test(tests, checks_shapes);
  tcase_add_test(tests, checks_memory);
  tcase_add_test(tests, loads_files);
  tcase_add_test(tests, refuses_other_code);
  tcase_add_test(tests, chooses_devices_and_images);
  tcase_add_test(tests, times_launches);
  tcase_add_test(tests, memory_does_not_grow_with_the_grid);
}

// The devk command: picks the subcommand, and prints the help.
#include "driver/cli/cli.h"

#include <signal.h>
#include <stdio.h>

static const struct command {
  const char *name, *usage, *summary;
  int (*run)(struct arena *arena, char **words);
} commands[] = {
    {"list", "FILE... [--json]", "show the kernels and their parameters", list_command},
    {"report", "FILE... [--json]", "show each kernel's resources, by architecture", report_command},
    {"run", "FILE... KERNEL PARAM=VALUE...", "compile a kernel and run it", run_command},
    {"flags", "[options]", "print flags for clangd's compile_flags.txt", flags_command},
    {"cache", "stats|clear", "show or empty the cache of compiled code", cache_command},
    {"doctor", "", "check the targets, tools and devices", doctor_command},
};

static const char examples[] =
    "Examples:\n"
    "  devk saxpy.c                          write saxpy.ptx, for sm_75 and later\n"
    "  devk saxpy.c --arch sm_90 -o -        print PTX for sm_90\n"
    "  devk a.c b.ll -I include -o both.ptx  link C and LLVM IR into one module\n"
    "  devk list saxpy.c --json              describe the kernels\n"
    "  devk run saxpy.c saxpy --block 4 n=4 a=2 x=1,2,3,4 y=zeros:4 --print y\n"
    "\n"
    "Mark a kernel with [[clang::device_kernel]] or __attribute__((device_kernel)).\n"
    "Exit status: 0 done, 1 input refused, 2 wrong usage, 3 a fault in devk.\n";

static void print_row(const char *first, const char *joint, const char *second, const char *help) {
  int width = printf("  %s%s%s", first, joint, second);
  printf("%*s%s\n", width < 30 ? 30 - width : 2, "", help);
}

static void print_help(void) {
  puts("devk compiles annotated C, or LLVM IR, to code for GPUs.\n\n"
       "Usage: devk FILE... [-o OUT] [options]\n"
       "       devk COMMAND ...\n\n"
       "Commands:");
  for (size_t i = 0; i < COUNT(commands); i++)
    print_row(commands[i].name, " ", commands[i].usage, commands[i].summary);
  puts("\nOptions:");
  const devk_option *option;
  for (size_t i = 0; (option = devk_option_at(i)); i++)
    print_row(option->name, devk_option_span(option->name) == 2 ? " " : "",
              option->value ? option->value : "", option->help);
  print_row("--help", ", ", "--version", "print this help, or the version");
  puts("\nOptions of run:");
  for (size_t i = 0; (option = run_option_at(i)); i++)
    print_row(option->name, " ", option->value ? option->value : "", option->help);
  print_row("PARAM", "=", "VALUE", "a number; or zeros:N, range:FROM:TO, random:N, 1,2,3, @FILE");
  printf("\n%s", examples);
}

static bool has_argument(char **words, const char *wanted) {
  while (*words && !equals(*words, wanted))
    words++;
  return *words;
}

static int dispatch(struct arena *arena, char **words) {
  if (!*words)
    return fail(DEVK_USAGE, "there is no input; see 'devk --help'");
  if (has_argument(words, "--help") || has_argument(words, "-h")) {
    print_help();
    return DEVK_OK;
  }
  if (has_argument(words, "--version")) {
    printf("devk %s\n", devk_version());
    return DEVK_OK;
  }
  for (size_t i = 0; i < COUNT(commands); i++)
    if (equals(*words, commands[i].name))
      return commands[i].run(arena, words + 1);
  return compile_command(arena, words);
}

int main(int count, char **arguments) {
  // A write that fails is reported like any other, and leaves no temporary file.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  struct arena arena = {0};
  int status = dispatch(&arena, arguments + (count > 0));
  arena_free(&arena);
  if ((fflush(stdout) != 0 || ferror(stdout)) && status == DEVK_OK)
    return fail(DEVK_REFUSED, "cannot write to standard output: %m");
  return status;
}

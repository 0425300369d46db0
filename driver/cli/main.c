// The devk command: picks the subcommand, and prints the help.
#include "driver/cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HELP_COLUMN = 30 };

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

const char *command_name(size_t index) {
  return index < COUNT(commands) ? commands[index].name : NULL;
}

static const char examples[] =
    "Examples:\n"
    "  devk saxpy.c                          write saxpy.ptx, for sm_75 and later\n"
    "  devk saxpy.c --arch sm_90 -o -        print PTX for sm_90\n"
    "  devk a.c b.ll -I include -o both.ptx  link C and LLVM IR into one module\n"
    "  devk list saxpy.c --json              describe the kernels\n"
    "  devk run saxpy.c saxpy --block 4 n=4 a=2 x=1,2,3,4 y=zeros:4 --print y\n"
    "\n"
    "Exit status:\n"
    "0 done, 1 input refused or kernel failed, 2 wrong usage, 3 a fault in devk.\n";

static void print_row(const char *first, const char *joint, const char *second, const char *help) {
  int width = printf("  %s%s%s", first, joint, second);
  bool fits = width <= HELP_COLUMN - 2;
  printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", help);
}

static void print_help(void) {
  puts("Usage: devk FILE... [-o OUT] [options]\n"
       "  or:  devk COMMAND ...\n\n"
       "devk compiles annotated C, or LLVM IR, to code for GPUs. A FILE is .c, .cu, .cl, .ll or "
       ".bc,\n"
       "or - for standard input; several link into one module. Mark a kernel with\n"
       "[[clang::device_kernel]] or __attribute__((device_kernel)).\n\n"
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
  if (equals(*words, "complete"))
    return complete_command(arena, words + 1);
  if (has_argument(words, "--help") || has_argument(words, "-h")) {
    print_help();
    return DEVK_OK;
  }
  if (has_argument(words, "--version")) {
    printf("devk %s\n", devk_version());
    return DEVK_OK;
  }
  struct text names = {0};
  for (size_t i = 0; i < COUNT(commands); i++) {
    if (equals(*words, commands[i].name))
      return commands[i].run(arena, words + 1);
    text_printf(arena, &names, "%s ", commands[i].name);
  }
  const char *hint = strpbrk(*words, "-./") ? "" : suggestion(arena, *words, names.data);
  if (*hint && access(*words, F_OK) != 0)
    return fail(DEVK_USAGE, "'%s' is neither a command nor a file%s", *words, hint);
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

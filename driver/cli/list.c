// devk list FILE... [--json]
#include "driver/cli/cli.h"

#include <string.h>

static int type_width(const devk_kernel *kernel) {
  size_t width = strlen("type");
  for (size_t i = 0; i < kernel->param_count; i++)
    if (strlen(kernel->params[i].type) > width)
      width = strlen(kernel->params[i].type);
  return (int)width;
}

static void append_kernel(struct arena *arena, struct text *table, const devk_kernel *kernel) {
  text_printf(arena, table, "%s%s  %s:%u  %s", table->size ? "\n" : "", kernel->name, kernel->file,
              kernel->line, kernel->spelling);
  if (!equals(kernel->name, kernel->symbol))
    text_printf(arena, table, "  symbol %s", kernel->symbol);
  if (*kernel->block)
    text_printf(arena, table, "  block %u,%u,%u", kernel->block[0], kernel->block[1],
                kernel->block[2]);
  text_printf(arena, table, "\n");
  int width = type_width(kernel);
  if (kernel->param_count)
    text_printf(arena, table, "  offset  size  align  %-*s  name\n", width, "type");
  for (size_t i = 0; i < kernel->param_count; i++) {
    const devk_param *param = &kernel->params[i];
    text_printf(arena, table, "  %6zu  %4zu  %5zu  %-*s  %s\n", param->offset, param->size,
                param->align, width, param->type, param->name);
  }
}

int list_command(struct arena *arena, char **words) {
  struct invocation invocation = {.arena = arena};
  PUSH(arena, &invocation.options, "--emit=json");
  bool as_json = take_arguments_and(&invocation, words, "--json");
  if (option_value(&invocation, "-o") || !equals(option_value(&invocation, "--emit"), "json"))
    return fail(DEVK_USAGE, "'list' only prints; to write a file, use: devk FILE -o OUT.json");
  devk_result *result = run_compiler(&invocation);
  if (as_json || !devk_result_ok(result))
    return deliver(arena, result, "-");
  size_t count;
  const devk_kernel *kernels = devk_result_kernels(result, &count);
  struct text table = {0};
  for (size_t i = 0; i < count; i++)
    append_kernel(arena, &table, &kernels[i]);
  devk_result_destroy(result);
  return write_output(arena, "-", table.data, table.size);
}

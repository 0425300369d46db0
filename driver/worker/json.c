#include "codegen/codegen.h"
#include "driver/worker/worker.h"

#include <jansson.h>
#include <stdlib.h>

static const char *const kind_names[] = {
    [DEVK_KIND_BYTES] = "bytes",       [DEVK_KIND_BOOL] = "bool",   [DEVK_KIND_SIGNED] = "signed",
    [DEVK_KIND_UNSIGNED] = "unsigned", [DEVK_KIND_FLOAT] = "float", [DEVK_KIND_BFLOAT] = "bfloat",
    [DEVK_KIND_POINTER] = "pointer",
};

static json_t *param_json(struct arena *arena, const devk_param *param) {
  json_t *object = json_pack("{ss ss sI sI sI ss}", "name", codegen_valid_utf8(arena, param->name),
                             "type", codegen_valid_utf8(arena, param->type), "size",
                             (json_int_t)param->size, "align", (json_int_t)param->align, "offset",
                             (json_int_t)param->offset, "kind", kind_names[param->kind]);
  if (param->kind == DEVK_KIND_POINTER)
    json_object_set_new(object, "element",
                        json_pack("{ss sI}", "kind", kind_names[param->element_kind], "size",
                                  (json_int_t)param->element_size));
  return object;
}

static json_t *kernel_json(struct arena *arena, const devk_kernel *kernel) {
  json_t *params = json_array();
  for (size_t i = 0; i < kernel->param_count; i++)
    json_array_append_new(params, param_json(arena, &kernel->params[i]));
  return json_pack("{ss ss ss ss si si so}", "name", codegen_valid_utf8(arena, kernel->name),
                   "symbol", kernel->symbol, "spelling", kernel->spelling, "file",
                   codegen_valid_utf8(arena, kernel->file), "line", kernel->line, "column",
                   kernel->column, "params", params);
}

void write_json(struct job *job) {
  json_t *kernels = json_array();
  EACH(kernel, job->outcome.kernels) {
    json_array_append_new(kernels, kernel_json(job->arena, kernel));
  }
  json_t *root = json_pack("{si ss ss so}", "format", 1, "target", job->settings.target, "arch",
                           job->settings.arch, "kernels", kernels);
  char *text = json_dumps(root, JSON_INDENT(2));
  text_printf(job->arena, &job->outcome.code, "%s\n", text);
  free(text);
  json_decref(root);
}

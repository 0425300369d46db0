#include "codegen/codegen.h"
#include "driver/worker/worker.h"

#include <stdlib.h>

static const char *const kind_names[] = {
    [DEVK_KIND_BYTES] = "bytes",       [DEVK_KIND_BOOL] = "bool",   [DEVK_KIND_SIGNED] = "signed",
    [DEVK_KIND_UNSIGNED] = "unsigned", [DEVK_KIND_FLOAT] = "float", [DEVK_KIND_BFLOAT] = "bfloat",
    [DEVK_KIND_POINTER] = "pointer",   [DEVK_KIND_LOCAL] = "local",
};

static const char *const form_names[] = {
    [TYPE_SCALAR] = "scalar", [TYPE_POINTER] = "pointer", [TYPE_ARRAY] = "array",
    [TYPE_VECTOR] = "vector", [TYPE_COMPLEX] = "complex", [TYPE_STRUCT] = "struct",
    [TYPE_UNION] = "union",   [TYPE_ENUM] = "enum",
};

const char *kind_name(devk_kind kind) { return kind_names[kind]; }

json_t *json_text(struct arena *arena, const char *text) {
  return json_string(codegen_valid_utf8(arena, text));
}

void deliver_json(struct job *job, json_t *root) {
  char *text = json_dumps(root, JSON_INDENT(2));
  text_printf(job->arena, &job->outcome.code, "%s\n", text);
  free(text);
  json_decref(root);
}

static void set_number(json_t *object, const char *key, long long number) {
  json_object_set_new(object, key, json_integer(number));
}

static json_t *member_json(struct arena *arena, const struct c_type *type,
                           const struct c_member *member) {
  json_t *object = json_pack("{so}", "name", json_text(arena, member->name));
  if (type->form == TYPE_ENUM) {
    set_number(object, "value", member->position);
    return object;
  }
  set_number(object, "type_index", (long long)member->type);
  set_number(object, "offset", member->position / 8);
  if (member->width >= 0) {
    set_number(object, "first_bit", member->position % 8);
    set_number(object, "bits", member->width);
  }
  return object;
}

static json_t *type_json(struct arena *arena, const struct c_type *type) {
  json_t *object = json_pack("{ss so sI sI}", "form", form_names[type->form], "name",
                             json_text(arena, type->name), "size", (json_int_t)type->size, "align",
                             (json_int_t)type->align);
  bool is_record = type->form == TYPE_STRUCT || type->form == TYPE_UNION;
  if (type->form == TYPE_SCALAR)
    json_object_set_new(object, "kind", json_string(kind_names[type->kind]));
  else if (!is_record)
    set_number(object, "element_index", (long long)type->element);
  if (type->form == TYPE_ARRAY || type->form == TYPE_VECTOR)
    set_number(object, "count", (long long)type->count);
  if (is_record || type->form == TYPE_ENUM)
    json_object_set_new(object, "members", json_array());
  EACH(member, type->members) {
    json_array_append_new(json_object_get(object, "members"), member_json(arena, type, member));
  }
  return object;
}

static json_t *param_json(struct arena *arena, const devk_param *param) {
  json_t *object = json_pack("{ss ss sI sI sI ss}", "name", codegen_valid_utf8(arena, param->name),
                             "type", codegen_valid_utf8(arena, param->type), "size",
                             (json_int_t)param->size, "align", (json_int_t)param->align, "offset",
                             (json_int_t)param->offset, "kind", kind_names[param->kind]);
  if (param->kind == DEVK_KIND_POINTER || param->kind == DEVK_KIND_LOCAL)
    json_object_set_new(object, "element",
                        json_pack("{ss sI}", "kind", kind_names[param->element_kind], "size",
                                  (json_int_t)param->element_size));
  return object;
}

static json_t *kernel_json(struct arena *arena, const devk_kernel *kernel,
                           const struct c_signature *signature) {
  json_t *params = json_array();
  for (size_t i = 0; i < kernel->param_count; i++)
    json_array_append_new(params, param_json(arena, &kernel->params[i]));
  for (size_t i = 0; signature && i < kernel->param_count; i++)
    set_number(json_array_get(params, i), "type_index", (long long)signature->params.items[i]);
  const unsigned *block = kernel->block;
  return json_pack("{ss ss ss ss si si so so*}", "name", codegen_valid_utf8(arena, kernel->name),
                   "symbol", kernel->symbol, "spelling", kernel->spelling, "file",
                   codegen_valid_utf8(arena, kernel->file), "line", kernel->line, "column",
                   kernel->column, "params", params, "block",
                   *block ? json_pack("[iii]", block[0], block[1], block[2]) : NULL);
}

void write_json(struct job *job) {
  const struct type_table *table = &job->outcome.types;
  json_t *kernels = json_array(), *types = json_array();
  EACH(kernel, job->outcome.kernels) {
    json_array_append_new(kernels,
                          kernel_json(job->arena, kernel, signature_of(table, kernel->name)));
  }
  EACH(type, table->types) {
    json_array_append_new(types, type_json(job->arena, type));
  }
  deliver_json(job, json_pack("{si ss ss so so}", "format", 1, "target", job->settings.target,
                              "arch", job->settings.arch, "kernels", kernels, "types", types));
}

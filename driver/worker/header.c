// --emit header: the images, their descriptions, and a typed launch function for each kernel.
// Nothing in it depends on where the sources lie, and the user's text reaches it only escaped.
#include "driver/worker/host_types.h"
#include "driver/worker/slices.h"
#include "driver/worker/worker.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_LINE = 4000 };

struct header {
  struct job *job;
  struct arena *arena;
  const char *name, *macro; // the prefix of everything in it, and that in capitals
  slice_list slices;
  struct text *out;
};

// The part of a header that the host's code meets.
struct interface {
  struct host_types types;
  struct text params, launchers;
  struct text shape; // with types.assertions, all that two images must agree on
};

// An octal escape is cut short unless a digit follows. A ? could start a trigraph.
static char *escape_byte(char *to, const unsigned char *at, bool is_last) {
  bool is_special = *at == '"' || *at == '\\' || *at == '?';
  bool is_printable = *at >= ' ' && *at <= '~';
  if (is_special || !is_printable)
    *to++ = '\\';
  if (is_printable || *at == '\n' || *at == '\t') {
    *to++ = is_printable ? (char)*at : *at == '\n' ? 'n' : 't';
    return to;
  }
  bool whole = !is_last && isdigit(at[1]);
  for (int shift = 6; shift >= 0; shift -= 3)
    if (whole || !shift || *at >> shift)
      *to++ = (char)('0' + (*at >> shift & 7));
  return to;
}

// Compilers read a string literal many times faster than a list of numbers.
static void append_literal(struct arena *arena, struct text *out, const char *bytes, size_t size) {
  char *start = text_reserve(arena, out, 5 * size + 2), *to = start, *line = to;
  *to++ = '"';
  for (size_t i = 0; i < size; i++) {
    if (to - line > LONGEST_LINE)
      line = to = mempcpy(to, "\"\n\"", 3);
    to = escape_byte(to, (const unsigned char *)bytes + i, i + 1 == size);
  }
  *to++ = '"';
  out->size += (size_t)(to - start);
}

static const char *quoted(struct arena *arena, const char *string) {
  struct text literal = {0};
  append_literal(arena, &literal, string, strlen(string));
  return literal.data;
}

static size_t add_type(struct arena *arena, struct type_table *table, struct c_type type) {
  type.name = type.alias = type.file = "";
  PUSH(arena, &table->types, type);
  return table->types.count - 1;
}

// A kernel written in IR has no C types, only kinds and sizes.
static void invent_signature(struct arena *arena, struct type_table *table,
                             const devk_kernel *kernel) {
  struct c_signature signature = {.kernel = kernel->name};
  for (const devk_param *param = kernel->params; param < kernel->params + kernel->param_count;
       param++) {
    struct c_type type = {.kind = param->kind, .size = param->size, .align = param->align};
    if (param->kind == DEVK_KIND_LOCAL)
      type.kind = DEVK_KIND_UNSIGNED;
    if (param->kind == DEVK_KIND_POINTER) {
      type.form = TYPE_POINTER;
      type.element = add_type(arena, table, (struct c_type){.align = 1});
    }
    PUSH(arena, &signature.params, add_type(arena, table, type));
  }
  PUSH(arena, &table->signatures, signature);
}

// The underscore keeps it apart from keywords, macros and the launcher's own names.
static const char *param_name(struct arena *arena, const devk_kernel *kernel, size_t index) {
  const char *name = identifier_for(arena, kernel->params[index].name);
  return isalpha((unsigned char)*name) ? arena_format(arena, "%s_", name)
                                       : arena_format(arena, "argument%zu", index);
}

static const char *kind_constant(struct arena *arena, devk_kind kind) {
  return in_capitals(arena, arena_format(arena, "devk_kind_%s", kind_name(kind)));
}

static void describe_param(struct header *header, struct interface *interface,
                           const devk_param *param, size_t type) {
  struct arena *arena = header->arena;
  const char *spelled = param->size ? declare_for_host(&interface->types, type, "") : "";
  text_printf(arena, &interface->params, "    {%s, %s, %zu, %zu, %zu, %s, %s, %zu, %u, %s},\n",
              quoted(arena, param->name), quoted(arena, spelled), param->size, param->align,
              param->offset, kind_constant(arena, param->kind),
              kind_constant(arena, param->element_kind), param->element_size, param->lanes,
              kind_constant(arena, param->lane_kind));
  text_printf(arena, &interface->shape, " %zu,%d,%d,%zu", param->size, param->kind,
              param->element_kind, param->element_size);
}

static void add_launcher(struct header *header, struct interface *interface,
                         const devk_kernel *kernel, const char *params, const char *args) {
  struct arena *arena = header->arena;
  const char *name =
      arena_format(arena, "%s_launch_%s", header->name, identifier_for(arena, kernel->name));
  text_printf(arena, &interface->launchers,
              "\nstatic inline devk_error *%s(devk_module *module, devk_shape shape%s) {\n", name,
              params);
  if (*args)
    text_printf(arena, &interface->launchers, "  const devk_arg args[] = {%s};\n", args);
  text_printf(arena, &interface->launchers,
              "  return devk_launch_by_name(module, %s, shape, %s);\n}\n"
              "#ifndef __cplusplus\n#define %s(...) DEVK_STRICT_CALL(%s(__VA_ARGS__))\n#endif\n",
              quoted(arena, kernel->name),
              *args ? "args, sizeof args / sizeof *args" : "DEVK_NULL, 0", name, name);
}

static void add_kernel(struct header *header, struct interface *interface,
                       const devk_kernel *kernel, const struct c_signature *signature) {
  struct arena *arena = header->arena;
  struct text params = {.data = ""}, args = {.data = ""};
  text_printf(arena, &interface->shape, "\n%s", kernel->name);
  for (size_t i = 0; i < kernel->param_count; i++) {
    const char *name = param_name(arena, kernel, i);
    size_t type = signature->params.items[i];
    describe_param(header, interface, &kernel->params[i], type);
    if (!kernel->params[i].size)
      continue;
    text_printf(arena, &params, ",\n    %s", declare_for_host(&interface->types, type, name));
    text_printf(arena, &args, "%sDEVK_ARG(%s)", args.size ? ", " : "", name);
  }
  add_launcher(header, interface, kernel, params.data, args.data);
}

static struct interface interface_of(struct header *header, struct outcome *outcome) {
  struct type_table *table = &outcome->types;
  EACH(kernel, outcome->kernels) {
    if (!signature_of(table, kernel->name))
      invent_signature(header->arena, table, kernel);
  }
  struct interface interface = {.types = start_host_types(header->job, header->name, table)};
  EACH(kernel, outcome->kernels) {
    add_kernel(header, &interface, kernel, signature_of(table, kernel->name));
  }
  EACH(signature, table->signatures) {
    EACH(type, signature->params) {
      assert_layout(&interface.types, *type);
    }
  }
  text_append(header->arena, &interface.shape, interface.types.assertions.data,
              interface.types.assertions.size);
  return interface;
}

// One launch function serves every image, so a difference would be silent wrong arguments.
static bool check_agreement(struct header *header, const struct interface *first) {
  for (struct slice *slice = header->slices.items + 1;
       slice < header->slices.items + header->slices.count; slice++) {
    struct interface other = interface_of(header, &slice->outcome);
    if (equals(first->shape.data, other.shape.data))
      continue;
    report(&header->job->outcome.diagnostics, DEVK_ERROR,
           kernel_place(slice->outcome.kernels.items),
           "one header cannot serve %s and %s: the kernels, their parameters or the layout of "
           "their types differ; compare 'devk list --json' for each",
           header->slices.items[0].arch, slice->arch);
    return false;
  }
  return true;
}

static void append(struct header *header, struct text text) {
  text_append(header->arena, header->out, text.data, text.size);
}

static void write_opening(struct header *header, const struct host_types *types) {
  text_printf(header->arena, header->out,
              "/* Generated by devk; do not edit. Link with libdevk-runtime. */\n"
              "#ifndef DEVK_GENERATED_%s\n#define DEVK_GENERATED_%s\n\n#include <devk/launch.h>\n",
              header->name, header->name);
  if (types->includes.size)
    text_printf(header->arena, header->out, "#ifndef %s_NO_INCLUDES\n%s#endif\n", header->macro,
                types->includes.data);
  text_printf(header->arena, header->out,
              "\n#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wpedantic\"\n"
              "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
              "#pragma GCC diagnostic ignored \"-Wattributes\"\n\n");
  append(header, types->declarations);
  append(header, types->definitions);
  append(header, types->assertions);
}

// The hash keeps the linker from merging two different headers that were given one name.
static const char *image_symbol(struct header *header, const struct slice *slice) {
  struct digest digest = digest_of(slice->outcome.code.data, slice->outcome.code.size);
  return arena_format(header->arena, "%s_code%td_%s", header->name, slice - header->slices.items,
                      digest_hex(header->arena, digest));
}

static void write_image_table(struct header *header) {
  struct arena *arena = header->arena;
  struct text rows = {0};
  text_printf(arena, header->out, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
  EACH(slice, header->slices) {
    const struct outcome *image = &slice->outcome;
    const char *symbol = image_symbol(header, slice);
    text_printf(arena, header->out, "extern const unsigned char %s[%zu]\n    DEVK_SECTION(%s);\n",
                symbol, image->code.size + 1, symbol);
    text_printf(arena, &rows, "    {%s, %s, %s, %zu},\n", quoted(arena, image->target),
                quoted(arena, strchr(slice->arch, ':') ? slice->arch : image->arch), symbol,
                image->code.size);
  }
  text_printf(arena, header->out,
              "#ifdef __cplusplus\n}\n#endif\n\n/* A NUL byte follows the code of each. */\n"
              "#define %s_IMAGE_COUNT %zu\nstatic const devk_image %s_images[] = {\n%s};\n\n",
              header->macro, header->slices.count, header->name, rows.data);
}

static void write_descriptions(struct header *header, const struct interface *interface) {
  struct arena *arena = header->arena;
  if (interface->params.size)
    text_printf(arena, header->out, "static devk_param %s_params[] = {\n%s};\n", header->name,
                interface->params.data);
  text_printf(arena, header->out, "static const devk_kernel %s_descriptions[] = {\n", header->name);
  EACH(slice, header->slices) {
    size_t first = 0;
    EACH(kernel, slice->outcome.kernels) {
      const char *params = arena_format(arena, "%s_params + %zu", header->name, first);
      text_printf(arena, header->out, "    {%s, %s, \"\", \"\", 0, 0, %s, %zu, {%u, %u, %u}},\n",
                  quoted(arena, kernel->name), quoted(arena, kernel->symbol),
                  kernel->param_count ? params : "DEVK_NULL", kernel->param_count, kernel->block[0],
                  kernel->block[1], kernel->block[2]);
      first += kernel->param_count;
    }
  }
  text_printf(arena, header->out, "};\n");
}

static void write_loaders(struct header *header) {
  const char *name = header->name;
  text_printf(header->arena, header->out,
              "\n/* Opens the most preferred device that can run one of the images. */\n"
              "static inline devk_error *%s_open(devk_device **device) {\n"
              "  return devk_device_open_for(%s_images, %zu, device);\n}\n",
              name, name, header->slices.count);
  text_printf(
      header->arena, header->out,
      "\n/* Loads the image that suits the device best. */\n"
      "static inline devk_error *%s_load(devk_device *device, devk_module **module) {\n"
      "  return devk_load_described(device, %s_images, %zu, %s_descriptions, %zu, module);\n"
      "}\n",
      name, name, header->slices.count, name, header->job->outcome.kernels.count);
}

static void write_images(struct header *header) {
  text_printf(header->arena, header->out, "\n#ifndef %s_NO_CODE\n", header->macro);
  EACH(slice, header->slices) {
    const char *symbol = image_symbol(header, slice);
    struct text code = slice->outcome.code;
    text_printf(header->arena, header->out, "DEVK_IMAGE const unsigned char %s[%zu] =\n", symbol,
                code.size + 1);
    append_literal(header->arena, header->out, code.data, code.size);
    text_printf(header->arena, header->out, ";\n");
  }
  text_printf(header->arena, header->out, "#endif\n\n#pragma GCC diagnostic pop\n#endif\n");
}

static const char *file_name(const struct job *job) {
  const char *output = job->settings.output;
  bool named = output && !equals(output, "-") && !starts_with(output, "/dev/");
  const char *name = basename(named ? output : job->inputs.items[0].name);
  return named ? name : arena_format(job->arena, "%.*s.h", (int)strcspn(name, "."), name);
}

static const char *prefix_of(const struct job *job) {
  const char *file = file_name(job), *dot = strrchr(file, '.');
  char *name = arena_copy(job->arena, file, dot ? (size_t)(dot - file) : strlen(file));
  for (char *at = name; *at; at++)
    *at = isalnum((unsigned char)*at) ? *at : '_';
  return isalpha((unsigned char)*name) ? name : arena_format(job->arena, "kernels_%s", name);
}

static bool check_usable(struct header *header, const struct interface *interface) {
  struct job *job = header->job;
  if (!job->outcome.kernels.count)
    return report_failure(&job->outcome.diagnostics, DEVK_REFUSED, "a header needs a kernel");
  if (map_get_name(&interface->types.included, file_name(job)))
    return report_failure(&job->outcome.diagnostics, DEVK_REFUSED,
                          "the header has to include your '%s', so it needs another name",
                          file_name(job));
  return check_agreement(header, interface);
}

void write_header(struct job *job, const struct request *request) {
  struct header header = {.job = job,
                          .arena = job->arena,
                          .name = prefix_of(job),
                          .slices = build_slices(job, request, job->settings.arch, ""),
                          .out = &job->outcome.code};
  header.macro = in_capitals(job->arena, header.name);
  if (!adopt_slices(job, header.slices))
    return;
  struct interface interface = interface_of(&header, &header.slices.items[0].outcome);
  if (!check_usable(&header, &interface))
    return;
  write_opening(&header, &interface.types);
  write_image_table(&header);
  write_descriptions(&header, &interface);
  write_loaders(&header);
  append(&header, interface.launchers);
  write_images(&header);
}

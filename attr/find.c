// Parses a source with libclang, bodies skipped, and picks out the functions that are kernels.
//
// libclang shows the attribute only as "unexposed", so its spelling is read from the printed
// declaration. Clang leaves it out of the tree for spir_kernel and sycl_kernel, on a static
// function and after a definition; there the front end's record of the definition fills in.
#include "attr/attr.h"

#include "attr/describe.h"
#include "attr/types.h"

#include <string.h>

struct candidate {
  const struct definition *definition;
  const char *spelling;
  CXCursor cursor;
  bool seen, seen_definition;
};

struct search {
  struct arena *arena;
  struct map by_name; // of candidates
};

static const char *print_declaration(struct arena *arena, CXCursor function) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(function);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  const char *printed = take_string(arena, clang_getCursorPrettyPrinted(function, policy));
  clang_PrintingPolicy_dispose(policy);
  return printed;
}

static const char *spelling_after(const char *text, const char *opener) {
  if (!starts_with(text, opener))
    return NULL;
  const char *name = text + strlen(opener);
  return kernel_spelling(name, strcspn(name, "()]"));
}

static const char *attribute_spelling(struct arena *arena, CXCursor function) {
  if (!clang_Cursor_hasAttrs(function))
    return NULL;
  const char *spelling = NULL;
  bool quoted = false;
  for (const char *at = print_declaration(arena, function); *at && !spelling; at++) {
    quoted ^= *at == '"';
    if (!quoted && !(spelling = spelling_after(at, "__attribute__((")))
      spelling = spelling_after(at, "[[clang::");
  }
  return spelling;
}

static bool is_at(CXCursor cursor, struct place place) {
  unsigned line, column;
  clang_getPresumedLocation(clang_getCursorLocation(cursor), NULL, &line, &column);
  return line == place.line && column == place.column;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
  (void)parent;
  struct search *search = data;
  if (clang_getCursorKind(cursor) != CXCursor_FunctionDecl)
    return CXChildVisit_Continue;
  CXString name = clang_getCursorSpelling(cursor);
  struct candidate *candidate = map_get_name(&search->by_name, clang_getCString(name));
  clang_disposeString(name);
  if (!candidate)
    return CXChildVisit_Continue;
  if (!candidate->spelling)
    candidate->spelling = attribute_spelling(search->arena, cursor);
  if (!candidate->seen_definition) {
    candidate->cursor = cursor;
    candidate->seen = true;
    candidate->seen_definition = is_at(cursor, candidate->definition->place);
  }
  return CXChildVisit_Continue;
}

// libclang wants the options of Clang's driver. The SPIR-V toolchain adds none of its own and
// probes no folder; the source's own triple then overrides it.
static string_list driver_arguments(struct arena *arena, const struct parsed_source *source) {
  string_list arguments = {0};
  split_words(arena, "--no-default-config --target=spirv64 -nostdinc -w -ferror-limit=0",
              &arguments);
  split_words(arena, source->is_opencl ? "-x cl -cl-no-stdinc" : "-x c", &arguments);
  EACH(flag, source->flags) {
    PUSH(arena, &arguments, "-Xclang");
    PUSH(arena, &arguments, *flag);
  }
  // The front end turns these two words into attributes, which libclang cannot be made to do.
  if (!source->is_opencl)
    split_words(arena, "-Xclang -D__kernel= -Xclang -D__global__=", &arguments);
  return arguments;
}

static CXTranslationUnit parse(struct arena *arena, CXIndex index,
                               const struct parsed_source *source) {
  string_list arguments = driver_arguments(arena, source);
  struct CXUnsavedFile *files = NEW(arena, struct CXUnsavedFile, source->files.count);
  for (size_t i = 0; i < source->files.count; i++) {
    devk_source file = source->files.items[i];
    files[i] = (struct CXUnsavedFile){file.name, file.text, file.size};
  }
  return clang_parseTranslationUnit(index, source->name, arguments.items, (int)arguments.count,
                                    files, (unsigned)source->files.count,
                                    CXTranslationUnit_SkipFunctionBodies |
                                        CXTranslationUnit_KeepGoing | CXTranslationUnit_Incomplete);
}

static void collect(const struct candidate *candidate, kernel_list *kernels,
                    struct type_reader *reader, struct diagnostics *out) {
  const struct definition *definition = candidate->definition;
  const char *spelling = candidate->spelling ? candidate->spelling : definition->spelling;
  if (!spelling)
    return;
  if (!candidate->seen) {
    report(out, DEVK_ERROR, definition->place, "libclang cannot read the signature of kernel '%s'",
           definition->name);
    return;
  }
  devk_kernel kernel = describe_kernel(candidate->cursor, spelling, out);
  kernel.symbol = definition->symbol;
  memcpy(kernel.block, definition->block, sizeof kernel.block);
  PUSH(out->arena, kernels, kernel);
  if (reader->table)
    read_signature(reader, candidate->cursor, kernel.name);
}

static void search_unit(CXTranslationUnit unit, const struct parsed_source *source,
                        kernel_list *kernels, struct type_table *types, struct diagnostics *out) {
  struct search search = {.arena = out->arena};
  struct type_reader reader = {.arena = out->arena, .table = types};
  struct candidate *candidates = NEW(out->arena, struct candidate, source->definitions.count);
  for (size_t i = 0; i < source->definitions.count; i++) {
    candidates[i].definition = &source->definitions.items[i];
    map_put_name(out->arena, &search.by_name, candidates[i].definition->name, &candidates[i]);
  }
  clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, &search);
  for (size_t i = 0; i < source->definitions.count; i++)
    collect(&candidates[i], kernels, &reader, out);
}

void attr_find_kernels(const struct parsed_source *source, kernel_list *kernels,
                       struct type_table *types, struct diagnostics *out) {
  CXIndex index = clang_createIndex(0, 0);
  CXTranslationUnit unit = parse(out->arena, index, source);
  if (unit)
    search_unit(unit, source, kernels, types, out);
  else
    report_failure(out, DEVK_FAULT, "libclang could not parse '%s'", source->name);
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(index);
}

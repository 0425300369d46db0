// Reads every input in its language, links them into one module and settles the kernels' symbols.
#include "codegen/ir.h"
#include "codegen/passes/passes.h"

#include <llvm-c/Linker.h>
#include <string.h>

static const char *language_of(struct build *build, devk_source source) {
  const char *dot = strrchr(source.name, '.'), *suffix = in_capitals(build->arena, dot ? dot : "");
  if (build->settings->language)
    return build->settings->language;
  if (has_word(".LL .BC", suffix) || starts_with(source.text, "BC\xc0\xde"))
    return "ir";
  if (has_word(".CPP .CC .CXX .HIP", suffix))
    return "c++";
  return equals(suffix, ".CU") ? "cu" : equals(suffix, ".CL") ? "cl" : "c";
}

static LLVMModuleRef load_input(struct build *build, devk_source source) {
  const char *language = language_of(build, source);
  if (has_word("c cu cl", language))
    return load_c(build, source, language);
  if (equals(language, "ir"))
    return load_ir(build, source);
  report(build->diagnostics, DEVK_ERROR, (struct place){source.name, 1, 1},
         "devk compiles C, OpenCL C and LLVM IR, which this file is not by its suffix; if it is, "
         "pass -x c");
  return NULL;
}

void add_entry(struct build *build, LLVMValueRef function, devk_kernel kernel) {
  if (function)
    ir_mark_entry(build, function, build->entries.count);
  PUSH(build->arena, &build->entries,
       (struct entry){.kernel = kernel,
                      .max_threads = kernel.block[0] * kernel.block[1] * kernel.block[2]});
}

static void link_module(struct build *build, LLVMModuleRef module, const char *file) {
  if (!build->module) {
    build->module = module;
  } else if (LLVMLinkModules2(build->module, module)) {
    report(build->diagnostics, DEVK_ERROR, (struct place){.file = file}, "%s", build->llvm_error);
    build->llvm_error = NULL;
  }
}

static bool is_strong_definition(LLVMValueRef global) {
  return global && !LLVMIsDeclaration(global) && LLVMGetLinkage(global) == LLVMExternalLinkage;
}

// The linker would name neither place.
static void check_redefinitions(struct build *build, LLVMModuleRef module) {
  if (!build->module || !build->parsed.count)
    return;
  EACH(definition, build->parsed.items[build->parsed.count - 1].definitions) {
    if (is_strong_definition(LLVMGetNamedFunction(module, definition->symbol)) &&
        is_strong_definition(LLVMGetNamedFunction(build->module, definition->symbol)))
      report(build->diagnostics, DEVK_ERROR, definition->place,
             "'%s' is defined in more than one input", definition->name);
  }
}

static const char *kernel_mark(const struct build *build) {
  if (!build->parsed.count)
    return "the ptx_kernel, amdgpu_kernel or spir_kernel convention";
  return build->parsed.items[0].is_opencl
             ? "'kernel'"
             : "[[clang::device_kernel]] or __attribute__((device_kernel))";
}

static void check_kernels(struct build *build) {
  if (!build->entries.count && !build->settings->keep_all)
    report(build->diagnostics, DEVK_ERROR, (struct place){build->job->inputs.items[0].name, 1, 1},
           "there is no kernel; mark a function definition with %s", kernel_mark(build));
  struct map by_symbol = {0};
  EACH(entry, build->entries) {
    const devk_kernel *kernel = &entry->kernel, *first = map_get_name(&by_symbol, kernel->symbol);
    map_put_name(build->arena, &by_symbol, kernel->symbol, kernel);
    if (!first)
      continue;
    report(build->diagnostics, DEVK_ERROR, kernel_place(kernel), "a second kernel is named '%s'",
           kernel->symbol);
    report(build->diagnostics, DEVK_NOTE, kernel_place(first), "the first is here");
  }
}

void load_inputs(struct build *build) {
  if (build->settings->print_flags) {
    print_editor_flags(build);
    return;
  }
  EACH(input, build->job->inputs) {
    LLVMModuleRef module = load_input(build, *input);
    if (module && build_ok(build))
      check_redefinitions(build, module);
    if (module && build_ok(build))
      link_module(build, module, input->name);
  }
  if (build_ok(build) && !build->settings->preprocess_only) {
    check_kernels(build);
    choose_kernel_symbols(build);
  }
}

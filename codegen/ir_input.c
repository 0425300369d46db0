// Reads LLVM IR that another compiler wrote, finds and describes its kernels, and verifies it.
#include "codegen/bridge/bridge.h"
#include "codegen/ir.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

struct reader {
  struct build *build;
  const char *file;
  struct map places; // of functions, and of instructions when locating
};

static void on_failure(void *user, const char *message, struct bridge_place place) {
  report(((struct reader *)user)->build->diagnostics, DEVK_ERROR,
         (struct place){place.file, place.line, place.column}, "%s", message);
}

static void on_location(void *user, LLVMValueRef value, struct bridge_place place) {
  struct reader *reader = user;
  if (!reader->build->attempt.locating && !LLVMIsAFunction(value))
    return;
  struct place *kept = NEW(reader->build->arena, struct place, 1);
  *kept = (struct place){reader->file, place.line, place.column};
  map_put(reader->build->arena, &reader->places, value, kept);
}

static LLVMModuleRef parse_bitcode(struct build *build, devk_source source) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(source.text, source.size, source.name, false);
  LLVMModuleRef module = NULL;
  if (LLVMParseBitcodeInContext2(build->context, buffer, &module)) {
    report(build->diagnostics, DEVK_ERROR, (struct place){.file = source.name},
           "invalid bitcode: %s", build->llvm_error);
    build->llvm_error = NULL;
  }
  LLVMDisposeMemoryBuffer(buffer);
  return module;
}

static LLVMModuleRef parse(struct reader *reader, devk_source source) {
  struct build *build = reader->build;
  LLVMContextSetDiscardValueNames(build->context, false);
  if (starts_with(source.text, "BC") || starts_with(source.text, "\xde\xc0\x17\x0b"))
    return parse_bitcode(build, source);
  if (!check_is_text(build, &source) || !check_ir_brackets(build, source))
    return NULL;
  size_t mark = starts_with(source.text, "\xef\xbb\xbf") ? 3 : 0;
  char *layout = LLVMCopyStringRepOfTargetData(build->layout);
  LLVMModuleRef module = bridge_parse_assembly(
      &(struct bridge_assembly){.source = {source.name, source.text + mark, source.size - mark},
                                .context = build->context,
                                .default_layout = layout,
                                .user = reader,
                                .failed = on_failure,
                                .located = on_location});
  LLVMDisposeMessage(layout);
  return module;
}

static struct place place_of(const struct reader *reader, LLVMValueRef value) {
  const struct place *place = map_get(&reader->places, value);
  return place ? *place : (struct place){.file = reader->file};
}

// The readers have already turned nvvm.annotations into ptx_kernel and attributes.
static const char *kernel_convention(LLVMValueRef function) {
  switch (LLVMGetFunctionCallConv(function)) {
  case LLVMPTXKernelCallConv:
    return "ptx_kernel";
  case LLVMAMDGPUKERNELCallConv:
    return "amdgpu_kernel";
  case LLVMSPIRKERNELCallConv:
    return "spir_kernel";
  default:
    return NULL;
  }
}

static devk_kind kind_of(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind:
    return LLVMGetIntTypeWidth(type) == 1 ? DEVK_KIND_BOOL : DEVK_KIND_SIGNED;
  case LLVMHalfTypeKind:
  case LLVMFloatTypeKind:
  case LLVMDoubleTypeKind:
    return DEVK_KIND_FLOAT;
  case LLVMBFloatTypeKind:
    return DEVK_KIND_BFLOAT;
  case LLVMPointerTypeKind:
    return DEVK_KIND_POINTER;
  default:
    return DEVK_KIND_BYTES;
  }
}

static void describe_params(struct build *build, LLVMValueRef function, devk_kernel *kernel) {
  kernel->param_count = LLVMCountParams(function);
  kernel->params = NEW(build->arena, devk_param, kernel->param_count);
  for (unsigned i = 0; i < kernel->param_count; i++) {
    struct ir_parameter passed = ir_parameter(build, function, i);
    kernel->params[i] =
        (devk_param){.name = arena_string(build->arena, ir_name(LLVMGetParam(function, i))),
                     .type = ir_type_name(build, passed.type),
                     .size = passed.size,
                     .align = passed.align,
                     .kind = kind_of(passed.type)};
    if (passed.type == LLVMPointerTypeInContext(build->context, build->target->spaces.shared) &&
        !passed.in_memory)
      make_local(&kernel->params[i]);
  }
  kernel_lay_out(kernel);
}

static void check_signature(struct build *build, LLVMValueRef function, const devk_kernel *kernel) {
  LLVMTypeRef type = LLVMGlobalGetValueType(function), result = LLVMGetReturnType(type);
  if (LLVMIsFunctionVarArg(type))
    report(build->diagnostics, DEVK_ERROR, kernel_place(kernel), "kernel '%s' is variadic",
           kernel->name);
  if (LLVMGetTypeKind(result) != LLVMVoidTypeKind && ir_size(build, result))
    report(build->diagnostics, DEVK_WARNING, kernel_place(kernel),
           "the result of kernel '%s' is dropped, because no launch can read it", kernel->name);
}

static void add_kernel(struct reader *reader, LLVMValueRef function, const char *spelling) {
  struct build *build = reader->build;
  struct place place = place_of(reader, function);
  const char *name = arena_string(build->arena, ir_name(function));
  devk_kernel kernel = {.name = name,
                        .symbol = name,
                        .spelling = spelling,
                        .file = place.file,
                        .line = place.line,
                        .column = place.column};
  describe_params(build, function, &kernel);
  check_signature(build, function, &kernel);
  LLVMSetLinkage(function, LLVMExternalLinkage);
  add_entry(build, function, kernel);
}

// The verifier forbids a kernel to be called or to have a result, which the passes put right. So
// the conventions come off first; the "conventions" pass sets the target's.
static struct map take_conventions(struct build *build, LLVMModuleRef module) {
  struct map spellings = {0};
  EACH_FUNCTION(function, module) {
    if (kernel_convention(function) && !LLVMIsDeclaration(function))
      map_put(build->arena, &spellings, function, kernel_convention(function));
    ir_unmark_entry(function);
    ir_set_conventions(function, LLVMCCallConv, LLVMCCallConv);
  }
  return spellings;
}

static bool verify(struct reader *reader, LLVMModuleRef module) {
  char *message;
  bool broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
  if (broken) {
    struct place place = {reader->file, 1, 1};
    EACH_FUNCTION(function, module) {
      if (!LLVMIsDeclaration(function) && LLVMVerifyFunction(function, LLVMReturnStatusAction)) {
        place = place_of(reader, function);
        break;
      }
    }
    report(reader->build->diagnostics, DEVK_ERROR, place, "invalid IR: %.*s",
           (int)strnlen(message, 400) - 1, message);
  }
  LLVMDisposeMessage(message);
  return !broken;
}

static void attach_lines(struct reader *reader, LLVMDIBuilderRef lines, LLVMMetadataRef file,
                         LLVMValueRef function) {
  const char *name = ir_name(function);
  unsigned line = place_of(reader, function).line;
  LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(lines, file, NULL, 0, LLVMDIFlagZero);
  LLVMMetadataRef scope = LLVMDIBuilderCreateFunction(lines, file, name, strlen(name), "", 0, file,
                                                      line, type, false, true, line, 0, false);
  LLVMSetSubprogram(function, scope);
  EACH_INSTRUCTION(instruction, function) {
    struct place place = place_of(reader, instruction);
    LLVMInstructionSetDebugLoc(instruction,
                               LLVMDIBuilderCreateDebugLocation(reader->build->context, place.line,
                                                                place.column, scope, NULL));
  }
}

// Makes the IR file itself the source that refusals point to.
static void locate_in_file(struct reader *reader, LLVMModuleRef module) {
  LLVMDIBuilderRef lines = LLVMCreateDIBuilder(module);
  LLVMMetadataRef file = LLVMDIBuilderCreateFile(lines, reader->file, strlen(reader->file), "", 0);
  LLVMDIBuilderCreateCompileUnit(lines, LLVMDWARFSourceLanguageC, file, "", 0, false, "", 0, 0, "",
                                 0, LLVMDWARFEmissionLineTablesOnly, 0, false, false, "", 0, "", 0);
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function))
      attach_lines(reader, lines, file, function);
  }
  LLVMDIBuilderFinalize(lines);
  LLVMDisposeDIBuilder(lines);
}

// A refusal points into the text if there is one, and else to what the bitcode's own lines say.
static void settle_debug_info(struct reader *reader, LLVMModuleRef module) {
  const struct build *build = reader->build;
  bool in_text = build->attempt.locating && reader->places.entries;
  bool wanted = build->attempt.locating || build->settings->debug || build->settings->line_tables;
  if (in_text || !wanted || LLVMGetModuleDebugMetadataVersion(module) != LLVMDebugMetadataVersion())
    LLVMStripModuleDebugInfo(module);
  if (in_text)
    locate_in_file(reader, module);
}

LLVMModuleRef load_ir(struct build *build, devk_source source) {
  struct reader reader = {.build = build, .file = source.name};
  struct map spellings = {0};
  build->job->reading = source.name;
  LLVMModuleRef module = parse(&reader, source);
  if (module) {
    spellings = take_conventions(build, module);
    settle_debug_info(&reader, module);
  }
  bool is_valid = module && verify(&reader, module);
  build->job->reading = NULL;
  if (!is_valid || !retarget(build, module, source.name, &reader.places))
    return NULL;
  EACH_FUNCTION(function, module) {
    const char *spelling = map_get(&spellings, function);
    if (spelling)
      add_kernel(&reader, function, spelling);
  }
  return module;
}

// --math=libdevice: math from the CUDA toolkit's bitcode library, which gives nvcc's results.
#include "codegen/passes/passes.h"
#include "support/file.h"
#include "support/toolkit.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

bool read_libdevice(struct build *build) {
  if (build->libdevice.size)
    return true;
  const char *path = toolkit_path(build->arena, LIBDEVICE);
  note_lookup(build->arena, &build->job->lookups, LOOKUP_TOOLKIT, LIBDEVICE);
  if (!starts_with(build->target->triple, "nvptx")) {
    report_failure(build->diagnostics, DEVK_USAGE, "--math=libdevice is for the nvptx target only");
    return false;
  }
  if (!read_file(build->arena, path, &build->libdevice) || !build->libdevice.size) {
    report_failure(build->diagnostics, DEVK_REFUSED,
                   "--math=libdevice needs a CUDA toolkit, but '%s' cannot be read; set CUDA_HOME, "
                   "or use --math=builtin",
                   path);
    return false;
  }
  PUSH(build->arena, &build->job->outcome.dependencies, path);
  return true;
}

// Reads no function's body yet. Its triple and layout are stand-ins for the real ones.
static LLVMModuleRef open_libdevice(struct build *build) {
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(
      build->libdevice.data, build->libdevice.size, "libdevice", false);
  LLVMModuleRef module = NULL;
  if (LLVMGetBitcodeModuleInContext2(build->context, buffer, &module))
    return NULL;
  LLVMSetTarget(module, LLVMGetTarget(build->module));
  LLVMSetModuleDataLayout(module, build->layout);
  return module;
}

// Its settings are questions to __nvvm_reflect. Unanswered, the one for exact square roots would
// be taken as no, where nvcc says yes.
static void ask_for_exact_roots(LLVMModuleRef piece) {
  LLVMValueRef reflect = LLVMGetNamedFunction(piece, "__nvvm_reflect");
  if (!reflect)
    return;
  EACH_OF(use, LLVMGetFirstUse(reflect), LLVMGetNextUse) {
    LLVMValueRef call = LLVMGetUser(use), question = ir_base_object(LLVMGetOperand(call, 0));
    size_t length = 0;
    if (LLVMIsAGlobalVariable(question) &&
        equals(LLVMGetAsString(LLVMGetInitializer(question), &length), "__CUDA_PREC_SQRT"))
      ir_replace(call, LLVMConstInt(LLVMTypeOf(call), 1, false));
  }
}

// Links the function and what it needs, and no more, into a module that only declares it.
static LLVMModuleRef extract(struct build *build, LLVMModuleRef libdevice, LLVMValueRef function) {
  LLVMModuleRef piece = LLVMModuleCreateWithNameInContext("", build->context);
  LLVMAddFunction(piece, ir_name(function), LLVMGlobalGetValueType(function));
  EACH_FUNCTION(each, libdevice) {
    if (!LLVMIsDeclaration(each) && !ir_is_local(each))
      LLVMSetLinkage(each, LLVMLinkOnceODRLinkage);
  }
  LLVMLinkModules2(piece, libdevice);
  ask_for_exact_roots(piece);
  machine_run_passes(build, piece, "nvvm-reflect,function(simplifycfg)");
  return piece;
}

LLVMModuleRef libdevice_piece(struct build *build, const char *name) {
  LLVMModuleRef libdevice = open_libdevice(build);
  LLVMValueRef function = libdevice ? LLVMGetNamedFunction(libdevice, name) : NULL;
  if (function && !LLVMIsDeclaration(function))
    return extract(build, libdevice, function);
  if (libdevice)
    LLVMDisposeModule(libdevice);
  return NULL;
}

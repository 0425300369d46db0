/* Build tool: split_library LIBRARY.bc FOLDER writes FOLDER/SYMBOL.bc for each exported symbol,
 * with all that the symbol needs, so that a compile parses only what its kernels call. */
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 4096 };

/* The compiler chooses the processor. The others would keep a function from being inlined. */
static const char *const build_only_attributes[] = {"target-cpu", "target-features", "no-builtins",
                                                    "frame-pointer", "tune-cpu"};
static const char helper_prefix[] = "__devk_local_";

static void require(bool condition, const char *action, const char *subject) {
  if (condition)
    return;
  fprintf(stderr, "split_library: cannot %s %s\n", action, subject);
  exit(EXIT_FAILURE);
}

static const char *name_of(LLVMValueRef value) {
  size_t length = 0;
  return LLVMGetValueName2(value, &length);
}

/* Copies of a helper or table in different files merge when a kernel links both, so each needs a
 * name that no program uses. */
static void make_mergeable(LLVMValueRef value) {
  if (LLVMIsDeclaration(value) || LLVMGetLinkage(value) == LLVMPrivateLinkage)
    return;
  if (LLVMGetLinkage(value) == LLVMInternalLinkage) {
    char name[LONGEST_PATH];
    snprintf(name, sizeof name, "%s%s", helper_prefix, name_of(value));
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
      *dot = '_';
    LLVMSetValueName2(value, name, strlen(name));
  }
  LLVMSetLinkage(value, LLVMLinkOnceODRLinkage);
}

/* A scope narrower than the system's tells the compiler that this is CUDA's add, not C's. */
static void restore_atomic_scope(LLVMModuleRef library) {
  static const char scope[] = "device";
  LLVMValueRef add = LLVMGetNamedFunction(library, "__devk_atomic_add_float");
  if (!add)
    return;
  LLVMValueRef atomic = LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(add));
  require(LLVMIsAAtomicRMWInst(atomic), "find the atomic instruction of", name_of(add));
  LLVMSetAtomicSyncScopeID(atomic,
                           LLVMGetSyncScopeID(LLVMGetModuleContext(library), scope, strlen(scope)));
}

static unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

/* A cold function that is never inlined gains nothing from a second optimization in each compile.
 */
static void mark_finished(LLVMValueRef function) {
  enum { WHOLE = LLVMAttributeFunctionIndex };
  if (!LLVMGetEnumAttributeAtIndex(function, WHOLE, attribute_kind("noinline")) ||
      !LLVMGetEnumAttributeAtIndex(function, WHOLE, attribute_kind("cold")))
    return;
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
  LLVMRemoveEnumAttributeAtIndex(function, WHOLE, attribute_kind("optsize"));
  LLVMAddAttributeAtIndex(function, WHOLE,
                          LLVMCreateEnumAttribute(context, attribute_kind("optnone"), 0));
}

static void prepare(LLVMModuleRef library) {
  restore_atomic_scope(library);
  for (LLVMValueRef f = LLVMGetFirstFunction(library); f; f = LLVMGetNextFunction(f)) {
    make_mergeable(f);
    mark_finished(f);
    for (size_t i = 0; i < sizeof build_only_attributes / sizeof *build_only_attributes; i++)
      LLVMRemoveStringAttributeAtIndex(f, LLVMAttributeFunctionIndex, build_only_attributes[i],
                                       strlen(build_only_attributes[i]));
  }
  for (LLVMValueRef g = LLVMGetFirstGlobal(library); g; g = LLVMGetNextGlobal(g))
    make_mergeable(g);
}

static LLVMModuleRef module_declaring(LLVMValueRef symbol) {
  LLVMTypeRef type = LLVMGlobalGetValueType(symbol);
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", LLVMGetTypeContext(type));
  if (LLVMIsAFunction(symbol))
    LLVMAddFunction(module, name_of(symbol), type);
  else
    LLVMAddGlobalInAddressSpace(module, type, name_of(symbol),
                                LLVMGetPointerAddressSpace(LLVMTypeOf(symbol)));
  return module;
}

/* The linker takes a mergeable definition only where it is wanted, and reads no other body. */
static void write_symbol(LLVMValueRef symbol, LLVMMemoryBufferRef bitcode, const char *folder) {
  const char *name = name_of(symbol);
  if (LLVMGetLinkage(symbol) != LLVMLinkOnceODRLinkage ||
      strncmp(name, helper_prefix, strlen(helper_prefix)) == 0)
    return;
  LLVMModuleRef piece = module_declaring(symbol), library = NULL;
  LLVMMemoryBufferRef view = LLVMCreateMemoryBufferWithMemoryRange(
      LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode), name, false);
  require(!LLVMGetBitcodeModuleInContext2(LLVMGetModuleContext(piece), view, &library), "load",
          name);
  require(!LLVMLinkModules2(piece, library), "extract", name);
  char path[LONGEST_PATH];
  snprintf(path, sizeof path, "%s/%s.bc", folder, name);
  require(!LLVMWriteBitcodeToFile(piece, path), "write", path);
  LLVMDisposeModule(piece);
}

int main(int argc, char **argv) {
  require(argc == 3, "run without", "LIBRARY.bc FOLDER");
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef input = NULL;
  LLVMModuleRef library = NULL;
  char *problem = NULL;
  require(!LLVMCreateMemoryBufferWithContentsOfFile(argv[1], &input, &problem), "read", argv[1]);
  require(!LLVMParseBitcodeInContext2(context, input, &library), "parse", argv[1]);
  prepare(library);
  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(library);
  for (LLVMValueRef f = LLVMGetFirstFunction(library); f; f = LLVMGetNextFunction(f))
    write_symbol(f, bitcode, argv[2]);
  for (LLVMValueRef g = LLVMGetFirstGlobal(library); g; g = LLVMGetNextGlobal(g))
    write_symbol(g, bitcode, argv[2]);
  LLVMDisposeMemoryBuffer(bitcode);
  LLVMDisposeMemoryBuffer(input);
  LLVMContextDispose(context);
  return EXIT_SUCCESS;
}

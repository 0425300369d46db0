// Runs Clang's front end in this process. The whole file is parsed before any IR is generated, so
// that a body with a deferred error can be left out.
#include "codegen/bridge/abi.hpp"
#include "codegen/bridge/marks.hpp"
#include "codegen/bridge/opencl.hpp"
#include "codegen/bridge/tokens.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/Module.h>

using namespace clang;
using devk::placeOf;

namespace {

struct Reporter : DiagnosticConsumer {
  Reporter(CompilerInstance &clang, const bridge_clang &request)
      : clang(clang), request(request), printer(stream, clang.getDiagnosticOpts()) {
    stream.enable_colors(true);
  }
  void BeginSourceFile(const LangOptions &language, const Preprocessor *preprocessor) override {
    printer.BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { printer.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &info) override {
    if (info.getID() == diag::err_type_unsupported && StringRef(info.getArgCStr(0)) == "__int128")
      return forget(); // Clang still gives it its type, which every target legalizes
    SmallString<128> message;
    info.FormatDiagnostic(message);
    rendered.clear();
    printer.HandleDiagnostic(std::min(level, DiagnosticsEngine::Error), info);
    bridge_place place = info.hasSourceManager()
                             ? placeOf(info.getSourceManager(), info.getLocation())
                             : bridge_place{};
    devk_severity severity = level >= DiagnosticsEngine::Error     ? DEVK_ERROR
                             : level == DiagnosticsEngine::Warning ? DEVK_WARNING
                                                                   : DEVK_NOTE;
    FunctionDecl *function = clang.hasSema() ? clang.getSema().getCurFunctionDecl() : nullptr;
    const auto *label = function ? function->getAttr<AsmLabelAttr>() : nullptr;
    std::string symbol = label      ? label->getLabel().str()
                         : function ? function->getNameAsString()
                                    : "";
    unsigned category = DiagnosticIDs::getCategoryNumberForDiag(info.getID());
    std::string categoryName = DiagnosticIDs::getCategoryNameFromID(category).str();
    bridge_diagnostic diagnostic = {
        {severity, place.file, place.line, place.column, message.c_str()},
        rendered.c_str(),
        categoryName.c_str(),
        function ? symbol.c_str() : nullptr};
    if (!request.diagnosed(request.user, &diagnostic)) {
      DiagnosticConsumer::HandleDiagnostic(level, info);
    } else {
      dropped.insert(function);
      forget();
    }
  }

  void forget() {
    if (getNumErrors() == 0)
      clang.getDiagnostics().Reset(/*soft=*/true);
  }

  CompilerInstance &clang;
  const bridge_clang &request;
  std::string rendered;
  llvm::raw_string_ostream stream{rendered};
  TextDiagnosticPrinter printer;
  llvm::DenseSet<const Decl *> dropped;
};

// The passes deal with both, or refuse them only where a kernel reaches them.
struct Permissive : TargetInfo {
  static void apply(TargetInfo &target) {
    target.*&Permissive::VLASupported = true;
    target.*&Permissive::TLSSupported = true;
  }
};

struct Consumer : ASTConsumer {
  Consumer(CompilerInstance &clang, Reporter &reporter, LLVMModuleRef &result)
      : clang(clang), request(reporter.request), reporter(reporter), result(result),
        marks(clang.getPreprocessor(), request) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    declarations.append(group.begin(), group.end());
    for (Decl *declaration : group)
      if (auto *function = dyn_cast<FunctionDecl>(declaration))
        withdrawFallback(*function);
    return true;
  }
  void CompleteTentativeDefinition(VarDecl *variable) override { tentative.push_back(variable); }
  void HandleTagDeclDefinition(TagDecl *tag) override {
    if (tag->isUnion() && !tag->isInvalidDecl())
      unions.push_back(cast<RecordDecl>(tag));
  }

  void HandleTranslationUnit(ASTContext &ast) override {
    resolveMarks();
    if (reporter.getNumErrors())
      return;
    auto generator = CreateLLVMCodeGen(clang, "devk", *llvm::unwrap(request.context));
    generator->Initialize(ast);
    for (const RecordDecl *record : unions)
      devk::fillUnion(*generator, *record);
    for (Decl *declaration : declarations)
      generate(*generator, declaration);
    if (request.action != BRIDGE_GENERATE)
      return;
    for (VarDecl *variable : tentative)
      generator->CompleteTentativeDefinition(variable);
    generator->HandleTranslationUnit(ast);
    result = llvm::wrap(generator->ReleaseModule().release());
  }

  // A header's overload with an enable_if clashes with none of the program's, and gives way to one
  // that has the same parameters.
  void withdrawFallback(FunctionDecl &own) {
    IdentifierResolver &names = clang.getSema().IdResolver;
    for (NamedDecl *named : llvm::to_vector(names.decls(own.getDeclName()))) {
      auto *other = dyn_cast<FunctionDecl>(named);
      if (other && !own.hasAttr<EnableIfAttr>() && other->hasAttr<EnableIfAttr>() &&
          clang.getSourceManager().isInSystemHeader(other->getLocation()) &&
          llvm::equal(own.parameters(), other->parameters(), [](ParmVarDecl *a, ParmVarDecl *b) {
            return ASTContext::hasSameUnqualifiedType(a->getType(), b->getType());
          })) {
        clang.getSema().TUScope->RemoveDecl(other);
        names.RemoveDecl(other);
      }
    }
  }

  void resolveMarks() {
    for (auto &[location, mark] : marks.found) {
      if (mark.targets.empty() || !llvm::all_of(mark.targets, llvm::IsaPred<FunctionDecl>))
        request.misplaced(request.user, mark.spelling, placeOf(clang.getSourceManager(), location));
      for (Decl *target : mark.targets) {
        spellings.insert({target->getCanonicalDecl(), mark.spelling});
        if (auto *function = dyn_cast<FunctionDecl>(target); function && request.opencl)
          devk::demoteKernel(*function, blocks[target->getCanonicalDecl()].data());
      }
    }
  }

  void generate(CodeGenerator &generator, Decl *declaration) {
    auto *function = dyn_cast<FunctionDecl>(declaration);
    bool defines = function && function == function->getDefinition();
    const char *spelling = defines ? spellings.lookup(function->getCanonicalDecl()) : nullptr;
    if (defines && request.defined)
      announce(generator, *function, spelling);
    if (request.action != BRIDGE_GENERATE || reporter.dropped.contains(declaration))
      return;
    if (defines)
      force(*function, spelling != nullptr);
    if (defines && request.opencl && request.opencl->called)
      devk::reportBuiltins(generator, clang.getASTContext(), function->getBody(), request);
    if (defines && clang.getASTContext().getBuiltinVaListType()->isPointerType())
      devk::packVariadicArguments(clang.getASTContext(), function->getBody());
    generator.HandleTopLevelDecl(DeclGroupRef(declaration));
    if (spelling)
      devk::emitThunk(generator, *function, request.records_in_memory);
  }

  void announce(CodeGenerator &generator, FunctionDecl &function, const char *spelling) {
    std::string name = function.getNameAsString(),
                symbol = generator.GetMangledName(&function).str();
    bridge_definition definition = {name.c_str(),
                                    symbol.c_str(),
                                    spelling,
                                    placeOf(clang.getSourceManager(), function.getLocation()),
                                    {}};
    llvm::copy(blocks.lookup(function.getCanonicalDecl()), definition.block);
    request.defined(request.user, &definition);
  }

  // Clang emits no unused static function, and no C99 inline definition of its own accord.
  static void force(FunctionDecl &function, bool isKernel) {
    if (isKernel)
      function.addAttr(UsedAttr::CreateImplicit(function.getASTContext()));
    if (function.isInlined() && function.isExternallyVisible() && (isKernel || function.isUsed()) &&
        function.doesThisDeclarationHaveABody() &&
        !function.isInlineDefinitionExternallyVisible()) {
      function.setInlineSpecified(false);
      function.addAttr(WeakAttr::CreateImplicit(function.getASTContext()));
    }
  }

  CompilerInstance &clang;
  const bridge_clang &request;
  Reporter &reporter;
  LLVMModuleRef &result;
  devk::Marks marks;
  llvm::DenseMap<const Decl *, const char *> spellings;
  llvm::DenseMap<const Decl *, std::array<unsigned, 3>> blocks;
  SmallVector<Decl *, 0> declarations;
  SmallVector<VarDecl *, 0> tentative;
  SmallVector<const RecordDecl *, 0> unions;
};

struct Editor : PPCallbacks {
  Editor(SourceManager &sources, const bridge_clang &request)
      : sources(sources), request(request) {}
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!file || !seen.insert(*file).second)
      return;
    StringRef text = sources.getMemoryBufferForFileOrFake(*file).getBuffer();
    devk_source edited =
        request.edit(request.user, {file->getName().str().c_str(), text.data(), text.size()});
    if (edited.text)
      sources.overrideFileContents(*file, llvm::MemoryBufferRef({edited.text, edited.size}, ""));
  }
  static void install(CompilerInstance &clang, const bridge_clang &request) {
    if (request.edit)
      clang.getPreprocessor().addPPCallbacks(
          std::make_unique<Editor>(clang.getSourceManager(), request));
  }
  SourceManager &sources;
  const bridge_clang &request;
  llvm::DenseSet<FileEntryRef> seen;
};

struct Parse : ASTFrontendAction {
  explicit Parse(Reporter &reporter) : reporter(reporter) {}
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &clang, StringRef) override {
    Permissive::apply(clang.getTarget());
    // That flag has made SPIR-V's pointers generic by now, and would only forbid __int128.
    clang.getLangOpts().CUDAIsDevice = false;
    if (reporter.request.opencl)
      devk::mapAddressSpaces(clang.getTarget(), *reporter.request.opencl, spaces);
    Editor::install(clang, reporter.request);
    return std::make_unique<Consumer>(clang, reporter, module);
  }
  Reporter &reporter;
  LLVMModuleRef module = nullptr;
  LangASMap spaces = {};
};

struct Preprocess : PreprocessorFrontendAction {
  explicit Preprocess(const bridge_clang &request) : request(request) {}
  void ExecuteAction() override {
    llvm::raw_string_ostream stream(text);
    CompilerInstance &clang = getCompilerInstance();
    clang.getPreprocessorOutputOpts().ShowCPP = true;
    Editor::install(clang, request);
    devk::watchTokens(clang.getPreprocessor(), request, [](Token &) {});
    DoPrintPreprocessedInput(clang.getPreprocessor(), &stream, clang.getPreprocessorOutputOpts());
  }
  const bridge_clang &request;
  std::string text;
};

struct Dependencies : DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

struct WatchedDisk : llvm::vfs::ProxyFileSystem {
  explicit WatchedDisk(const bridge_clang &request)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), request(request) {}
  FileSystem &disk(const Twine &path) {
    request.looking(request.user, path.str().c_str());
    return getUnderlyingFS();
  }
  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &path) override {
    return disk(path).status(path);
  }
  bool exists(const Twine &path) override { return disk(path).exists(path); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine &path) override {
    return disk(path).openFileForRead(path);
  }
  const bridge_clang &request;
};

bool configure(CompilerInstance &clang, Reporter &reporter, const bridge_clang &request) {
  DiagnosticOptions early;
  DiagnosticsEngine engine(DiagnosticIDs::create(), early, &reporter, /*ShouldOwnClient=*/false);
  if (!CompilerInvocation::CreateFromArgs(clang.getInvocation(),
                                          {request.arguments, request.argument_count}, engine))
    return false;
  for (const devk_source &file : ArrayRef(request.files, request.file_count))
    clang.getPreprocessorOpts().addRemappedFile(
        file.name, llvm::MemoryBuffer::getMemBuffer({file.text, file.size}, file.name).release());
  clang.createVirtualFileSystem(llvm::makeIntrusiveRefCnt<WatchedDisk>(request));
  clang.createDiagnostics(&reporter, /*ShouldOwnClient=*/false);
  // <math.h> counts on Clang to declare each function, with its true type, at its first use.
  for (auto id : {diag::ext_implicit_lib_function_decl, diag::ext_implicit_lib_function_decl_c99})
    clang.getDiagnostics().setSeverity(id, diag::Severity::Ignored, {});
  clang.setVerboseOutputStream(llvm::nulls());
  return true;
}

} // namespace

LLVMModuleRef bridge_run_clang(const bridge_clang *request) {
  CompilerInstance clang;
  Reporter reporter(clang, *request);
  if (!configure(clang, reporter, *request))
    return nullptr;
  auto dependencies = std::make_shared<Dependencies>();
  if (request->read)
    clang.addDependencyCollector(dependencies);
  Parse parse(reporter);
  Preprocess preprocess(*request);
  if (request->action != BRIDGE_PREPROCESS)
    clang.ExecuteAction(parse);
  else if (clang.ExecuteAction(preprocess))
    request->preprocessed(request->user, preprocess.text.data(), preprocess.text.size());
  for (const std::string &path : dependencies->getDependencies())
    request->read(request->user, path.c_str());
  return parse.module;
}

#include "codegen/bridge/marks.hpp"

#include "codegen/bridge/tokens.hpp"

#include <clang/AST/Attr.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace {

thread_local devk::Marks *current;

// What every spelling is renamed to. It only notes the declaration that it lands on.
struct KernelAttribute : ParsedAttrInfo {
  KernelAttribute() {
    static constexpr Spelling all[] = {{ParsedAttr::AS_GNU, "devk_kernel"},
                                       {ParsedAttr::AS_C23, "devk_kernel"},
                                       {ParsedAttr::AS_C23, "gnu::devk_kernel"},
                                       {ParsedAttr::AS_C23, "clang::devk_kernel"}};
    Spellings = all;
  }
  AttrHandling handleDeclAttribute(Sema &sema, Decl *target,
                                   const ParsedAttr &parsed) const override {
    auto *mark = current->found.find(parsed.getRange().getEnd());
    if (mark == current->found.end())
      return NotHandled;
    mark->second.targets.push_back(target);
    if (!isa<FunctionDecl>(target))
      return AttributeApplied;
    target->setReferenced();
    // OpenCL's rules, such as where a local variable may stand, depend on it. See demoteKernel.
    if (sema.getLangOpts().OpenCL)
      target->addAttr(DeviceKernelAttr::CreateImplicit(sema.Context, parsed.getRange(),
                                                       DeviceKernelAttr::Keyword_kernel));
    return AttributeApplied;
  }
};

// Clang rejects an address space on a local, and drops an annotation on an extern array. A section
// reaches the IR in both cases.
struct SharedAttribute : ParsedAttrInfo {
  SharedAttribute() {
    static constexpr Spelling all[] = {{ParsedAttr::AS_GNU, "devk_shared"}};
    Spellings = all;
  }
  AttrHandling handleDeclAttribute(Sema &, Decl *target, const ParsedAttr &parsed) const override {
    auto *variable = dyn_cast<VarDecl>(target);
    if (!variable || isa<ParmVarDecl>(variable))
      return NotHandled;
    if (variable->hasLocalStorage())
      variable->setStorageClass(SC_Static);
    variable->addAttr(SectionAttr::CreateImplicit(target->getASTContext(), BRIDGE_SHARED_SECTION,
                                                  parsed.getLoc()));
    return AttributeApplied;
  }
};

// Clang does not let const and other variables share a section.
struct ConstantAttribute : ParsedAttrInfo {
  ConstantAttribute() {
    static constexpr Spelling all[] = {{ParsedAttr::AS_GNU, "devk_constant"}};
    Spellings = all;
  }
  AttrHandling handleDeclAttribute(Sema &sema, Decl *target,
                                   const ParsedAttr &parsed) const override {
    auto *variable = dyn_cast<VarDecl>(target);
    if (!variable || variable->hasLocalStorage()) {
      sema.Diag(parsed.getLoc(), sema.getDiagnostics().getCustomDiagID(
                                     DiagnosticsEngine::Error,
                                     "only a global or static variable can be in constant memory"));
      return AttributeNotApplied;
    }
    bool isConst = variable->getType().isConstant(sema.Context);
    variable->addAttr(SectionAttr::CreateImplicit(
        sema.Context, isConst ? BRIDGE_CONSTANT_SECTION ".const" : BRIDGE_CONSTANT_SECTION,
        parsed.getLoc()));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<ConstantAttribute> constantAttribute("devk_constant", "");
const ParsedAttrInfoRegistry::Add<KernelAttribute> kernelAttribute("devk_kernel", "");
const ParsedAttrInfoRegistry::Add<SharedAttribute> sharedAttribute("devk_shared", "");

} // namespace

devk::Marks::Marks(Preprocessor &preprocessor, const bridge_clang &request)
    : preprocessor(preprocessor), request(request) {
  current = this;
  watchTokens(preprocessor, request, [this](Token &token) { watch(token); });
}

void devk::Marks::rename(Token &token, const char *spelling) {
  token.setKind(tok::identifier);
  token.setIdentifierInfo(preprocessor.getIdentifierInfo("devk_kernel"));
  found.insert({token.getLocation(), {spelling, {}}});
}

void devk::Marks::wrapInAttribute(Token &token, const char *spelling) {
  const tok::TokenKind kinds[] = {tok::l_paren, tok::l_paren, tok::identifier, tok::r_paren,
                                  tok::r_paren};
  auto rest = std::make_unique<Token[]>(std::size(kinds));
  for (size_t i = 0; i < std::size(kinds); i++) {
    rest[i].startToken();
    rest[i].setKind(kinds[i]);
    rest[i].setLocation(token.getLocation());
  }
  rename(rest[2], spelling);
  token.setKind(tok::kw___attribute);
  token.setIdentifierInfo(preprocessor.getIdentifierInfo("__attribute__"));
  preprocessor.EnterTokenStream(std::move(rest), std::size(kinds), /*DisableMacroExpansion=*/true,
                                /*IsReinject=*/true);
}

void devk::Marks::watch(Token &token) {
  bool opensList = token.is(tok::l_square) && previous == tok::l_square;
  previous = token.getKind();
  if (!inAttribute && (opensList || token.is(tok::kw___attribute))) {
    inAttribute = true;
    depth = opensList ? 2 : 0;
  } else if (inAttribute && token.isOneOf(tok::l_paren, tok::l_square)) {
    depth++;
  } else if (inAttribute && token.isOneOf(tok::r_paren, tok::r_square)) {
    inAttribute = --depth > 0;
  } else if (token.isOneOf(tok::identifier, tok::kw___kernel)) {
    StringRef name = token.is(tok::identifier) ? token.getIdentifierInfo()->getName() : "__kernel";
    bool named = inAttribute && depth == 2, keyword = name == "__kernel" || name == "__global__";
    if (const char *spelling =
            named || keyword ? request.spelling(name.data(), name.size()) : nullptr)
      named ? rename(token, spelling) : wrapInAttribute(token, spelling);
  }
}

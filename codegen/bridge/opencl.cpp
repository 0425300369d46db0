#include "codegen/bridge/opencl.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/StringSaver.h>

using namespace clang;

namespace {

struct Spaces : TargetInfo {
  static void set(TargetInfo &target, const LangASMap &map) {
    target.*&Spaces::AddrSpaceMap = &map;
  }
};

bridge_type describe(const ASTContext &ast, QualType type, llvm::StringSaver &strings) {
  bridge_type result = {nullptr, 1, nullptr};
  if (type->isPointerType()) {
    type = type->getPointeeType();
    result.space = type.getAddressSpace() == LangAS::opencl_local     ? "local"
                   : type.getAddressSpace() == LangAS::opencl_private ? "private"
                                                                      : "generic";
  }
  type = type.getCanonicalType().getAtomicUnqualifiedType();
  if (const auto *vector = type->getAs<VectorType>()) {
    result.lanes = vector->getNumElements();
    type = vector->getElementType();
  }
  if (const EnumDecl *enumeration = type->getAsEnumDecl())
    type = enumeration->getIntegerType();
  if (result.space && !type->isArithmeticType())
    type = ast.VoidTy;
  result.scalar = strings.save(type.getCanonicalType().getAsString(ast.getPrintingPolicy())).data();
  return result;
}

// Declares a function that takes exactly the call's arguments, and calls that instead.
FunctionDecl *fixArguments(ASTContext &ast, CallExpr &call) {
  SmallVector<QualType> types;
  for (const Expr *argument : call.arguments())
    types.push_back(argument->getType().getUnqualifiedType());
  SourceLocation at = call.getBeginLoc();
  QualType type = ast.getFunctionType(ast.IntTy, types, {});
  IdentifierInfo &name = ast.Idents.get("__devk_printf" + std::to_string(call.getID(ast)));
  auto *function = FunctionDecl::Create(ast, ast.getTranslationUnitDecl(), at, at, &name, type,
                                        nullptr, SC_None);
  SmallVector<ParmVarDecl *> params;
  for (QualType param : types)
    params.push_back(
        ParmVarDecl::Create(ast, function, at, at, nullptr, param, nullptr, SC_None, nullptr));
  function->setParams(params);
  Expr *callee = DeclRefExpr::Create(ast, {}, {}, function, false, at, type, VK_PRValue);
  call.setCallee(ImplicitCastExpr::Create(ast, ast.getPointerType(type), CK_FunctionToPointerDecay,
                                          callee, nullptr, VK_PRValue, {}));
  return function;
}

} // namespace

void devk::mapAddressSpaces(TargetInfo &target, const bridge_opencl &request, LangASMap &storage) {
  llvm::copy(target.getAddressSpaceMap(), storage);
  for (LangAS space :
       {LangAS::Default, LangAS::opencl_global, LangAS::opencl_constant, LangAS::opencl_generic})
    storage[unsigned(space)] = request.generic_space;
  storage[unsigned(LangAS::opencl_local)] = request.local_space;
  Spaces::set(target, storage);
}

void devk::demoteKernel(FunctionDecl &function, unsigned block[3]) {
  for (FunctionDecl *declaration : function.redecls()) {
    if (const auto *size = declaration->getAttr<ReqdWorkGroupSizeAttr>())
      for (auto [i, extent] :
           llvm::enumerate(std::array{size->getXDim(), size->getYDim(), size->getZDim()}))
        block[i] = extent->EvaluateKnownConstInt(function.getASTContext()).getZExtValue();
    declaration->dropAttrs<DeviceKernelAttr, ReqdWorkGroupSizeAttr>();
  }
}

void devk::reportBuiltins(CodeGenerator &generator, ASTContext &ast, Stmt *statement,
                          const bridge_clang &request) {
  if (!statement)
    return;
  for (Stmt *child : statement->children())
    reportBuiltins(generator, ast, child, request);
  auto *call = dyn_cast<CallExpr>(statement);
  FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  if (!callee || callee->isDefined())
    return;
  StringRef name = callee->getName();
  std::optional<std::string> format;
  if (name == "printf" && call->getNumArgs()) {
    format = call->getArg(0)->tryEvaluateString(ast);
    callee = fixArguments(ast, *call);
  } else if (!callee->isImplicit() || !callee->hasAttr<OverloadableAttr>()) {
    return;
  }
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver strings(memory);
  SmallVector<bridge_type> params;
  for (const ParmVarDecl *param : callee->parameters())
    params.push_back(describe(ast, param->getType(), strings));
  // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): both strings end in NUL
  bridge_builtin builtin = {name.data(),
                            strings.save(generator.GetMangledName(callee)).data(),
                            describe(ast, callee->getReturnType(), strings),
                            params.data(),
                            params.size(),
                            format ? format->c_str() : nullptr};
  // NOLINTEND(bugprone-suspicious-stringview-data-usage)
  request.opencl->called(request.user, &builtin);
}

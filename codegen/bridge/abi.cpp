#include "codegen/bridge/abi.hpp"

#include "codegen/bridge/bridge.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <llvm/IR/Module.h>

using namespace clang;

static bool isPlainScalar(const ASTContext &ast, QualType type) {
  return type->isScalarType() && !type->isAnyComplexType() && !type->isBitIntType() &&
         ast.getTypeSize(type) <= 64;
}

// An array with the size and alignment of the type.
static QualType bytesLike(const ASTContext &ast, QualType type) {
  uint64_t bits = ast.getTypeAlign(type);
  QualType unit = bits <= 64
                      ? ast.getIntTypeForBitwidth(bits, false)
                      : ast.getVectorType(ast.UnsignedLongLongTy, bits / 64, VectorKind::Generic);
  return ast.getConstantArrayType(unit, llvm::APInt(64, ast.getTypeSize(type) / bits), nullptr,
                                  ArraySizeModifier::Normal, 0);
}

void devk::fillUnion(CodeGenerator &generator, const RecordDecl &record) {
  const ASTContext &ast = record.getASTContext();
  if (llvm::all_of(record.fields(), [&](const FieldDecl *field) {
        return isPlainScalar(ast, ast.getBaseElementType(field->getType()));
      }))
    return;
  QualType type = ast.getCanonicalTagType(&record), bytes = bytesLike(ast, type);
  SmallVector<QualType> declared;
  for (FieldDecl *field : record.fields()) {
    declared.push_back(field->getType());
    if (!field->isBitField())
      field->setType(bytes);
  }
  CodeGen::convertTypeForMemory(generator.CGM(), type); // Clang remembers the answer
  for (auto [field, original] : llvm::zip(record.fields(), declared))
    field->setType(original);
}

static Expr *convert(ASTContext &ast, Expr *value, QualType type, CastKind kind) {
  return ImplicitCastExpr::Create(ast, type, kind, value, nullptr, VK_PRValue, {});
}

static Expr *asBlock(ASTContext &ast, Expr *value) {
  RecordDecl *block = ast.buildImplicitRecord("devk_block");
  block->startDefinition();
  block->addDecl(FieldDecl::Create(ast, block, {}, {}, &ast.Idents.get("bytes"),
                                   bytesLike(ast, value->getType().getCanonicalType()), nullptr,
                                   nullptr, false, ICIS_NoInit));
  block->completeDefinition();
  auto *object = new (ast) CompoundLiteralExpr({}, ast.getTrivialTypeSourceInfo(value->getType()),
                                               value->getType(), VK_LValue, value, false);
  return convert(ast, object, ast.getCanonicalTagType(block), CK_LValueToRValueBitCast);
}

void devk::packVariadicArguments(ASTContext &ast, Stmt *statement) {
  if (!statement)
    return;
  for (Stmt *child : statement->children())
    packVariadicArguments(ast, child);
  auto *call = dyn_cast<CallExpr>(statement);
  if (!call || call->getBuiltinCallee())
    return;
  QualType callee = call->getCallee()->getType()->getPointeeType();
  const auto *prototype = callee.isNull() ? nullptr : callee->getAs<FunctionProtoType>();
  for (unsigned i = 0; prototype && i < call->getNumArgs(); i++)
    if (i >= prototype->getNumParams() && !isPlainScalar(ast, call->getArg(i)->getType()))
      call->setArg(i, asBlock(ast, call->getArg(i)));
}

static Expr *refer(ASTContext &ast, ValueDecl *target, ExprValueKind kind) {
  return DeclRefExpr::Create(ast, {}, {}, target, false, target->getLocation(), target->getType(),
                             kind);
}

static Expr *argumentFrom(ASTContext &ast, ParmVarDecl *param, QualType type) {
  Expr *value = convert(ast, refer(ast, param, VK_LValue), param->getType(), CK_LValueToRValue);
  if (isPlainScalar(ast, type))
    return value;
  Expr *object = UnaryOperator::Create(ast, value, UO_Deref, type, VK_LValue, OK_Ordinary,
                                       param->getLocation(), false, {});
  return convert(ast, object, type, CK_LValueToRValue);
}

// An old-style definition is called with promoted arguments.
static Expr *promoted(ASTContext &ast, Expr *value, const ParmVarDecl &param) {
  QualType type = value->getType();
  if (!param.isKNRPromoted())
    return value;
  return type->isRealFloatingType()
             ? convert(ast, value, ast.DoubleTy, CK_FloatingCast)
             : convert(ast, value, ast.getPromotedIntegerType(type), CK_IntegralCast);
}

static FunctionDecl *buildThunk(ASTContext &ast, FunctionDecl &kernel, ArrayRef<QualType> types) {
  SmallVector<QualType> carried;
  for (QualType type : types)
    carried.push_back(isPlainScalar(ast, type) ? type : ast.getPointerType(type));
  SourceLocation at = kernel.getLocation();
  auto *thunk =
      FunctionDecl::Create(ast, ast.getTranslationUnitDecl(), at, at, kernel.getDeclName(),
                           ast.getFunctionType(ast.VoidTy, carried, {}), nullptr, SC_None);
  SmallVector<ParmVarDecl *> params;
  SmallVector<Expr *> arguments;
  for (auto [i, type] : llvm::enumerate(carried)) {
    params.push_back(ParmVarDecl::Create(ast, thunk, at, at,
                                         kernel.getParamDecl(i)->getIdentifier(), type, nullptr,
                                         SC_None, nullptr));
    params.back()->setScopeInfo(0, i);
    arguments.push_back(
        promoted(ast, argumentFrom(ast, params.back(), types[i]), *kernel.getParamDecl(i)));
  }
  thunk->setParams(params);
  Expr *callee = convert(ast, refer(ast, &kernel, VK_PRValue), ast.getPointerType(kernel.getType()),
                         CK_FunctionToPointerDecay);
  Stmt *call = CallExpr::Create(ast, callee, arguments, kernel.getReturnType(), VK_PRValue, at, {});
  thunk->setBody(CompoundStmt::Create(ast, call, {}, at, at));
  return thunk;
}

void devk::emitThunk(CodeGenerator &generator, FunctionDecl &kernel, bool recordsInMemory) {
  ASTContext &ast = kernel.getASTContext();
  SmallVector<QualType> types;
  for (const ParmVarDecl *param : kernel.parameters())
    types.push_back(param->getType().getCanonicalType().getUnqualifiedType());
  if (kernel.getReturnType()->isVoidType() && !kernel.isVariadic() &&
      llvm::none_of(kernel.parameters(), std::mem_fn(&ParmVarDecl::isKNRPromoted)) &&
      llvm::all_of(types, [&](QualType type) {
        return isPlainScalar(ast, type) || (recordsInMemory && type->isRecordType());
      }))
    return;
  FunctionDecl *thunk = buildThunk(ast, kernel, types);
  std::string symbol = BRIDGE_THUNK_PREFIX + generator.GetMangledName(&kernel).str();
  thunk->addAttr(AsmLabelAttr::CreateImplicit(ast, symbol));
  thunk->addAttr(UsedAttr::CreateImplicit(ast));
  generator.HandleTopLevelDecl(DeclGroupRef(thunk));
  llvm::Function *function = generator.GetModule()->getFunction(symbol);
  for (auto [i, type] : llvm::enumerate(types)) {
    if (!function || isPlainScalar(ast, type))
      continue;
    llvm::AttrBuilder attributes(function->getContext());
    attributes.addByValAttr(CodeGen::convertTypeForMemory(generator.CGM(), type));
    attributes.addAlignmentAttr(ast.getTypeAlignInChars(type).getAsAlign());
    function->addParamAttrs(i, attributes);
  }
}

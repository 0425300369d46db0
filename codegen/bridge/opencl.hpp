// What OpenCL C needs from Clang's tree, so that its IR comes out in the same form as C's.
#pragma once

#include "codegen/bridge/bridge.h"

#include <clang/AST/Decl.h>
#include <clang/Basic/AddressSpaces.h>
#include <clang/CodeGen/ModuleBuilder.h>

namespace devk {

// Makes global and constant pointers generic. `storage` must outlive the target.
void mapAddressSpaces(clang::TargetInfo &target, const bridge_opencl &request,
                      clang::LangASMap &storage);

// Turns a kernel into a plain function, and fills in the block size that it requires, if any.
void demoteKernel(clang::FunctionDecl &function, unsigned block[3]);

// Reports each call of a builtin. Each call of printf gets a function of its own.
void reportBuiltins(clang::CodeGenerator &generator, clang::ASTContext &ast, clang::Stmt *statement,
                    const bridge_clang &request);

} // namespace devk

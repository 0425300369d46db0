// Keeps the bytes of aggregates clear of the target's C calling convention.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/CodeGen/ModuleBuilder.h>

namespace devk {

// Clang gives a union the IR type of one member, so a copy by value loses the bytes that lie in
// that member's padding. This gives it an array of integers instead.
void fillUnion(clang::CodeGenerator &generator, const clang::RecordDecl &record);

// Clang passes a struct to `...` member by member, which loses its alignment and its tail padding,
// although va_arg counts on both. This makes each such argument in `statement` one block of
// integers.
void packVariadicArguments(clang::ASTContext &ast, clang::Stmt *statement);

// See bridge_clang::records_in_memory.
void emitThunk(clang::CodeGenerator &generator, clang::FunctionDecl &kernel, bool recordsInMemory);

} // namespace devk

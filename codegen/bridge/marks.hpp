// Takes the kernel attribute out of the token stream before Clang's semantic checks see it. Those
// ignore some spellings, reject static kernels and crash on a variable.
#pragma once

#include "codegen/bridge/bridge.h"

#include <clang/AST/Decl.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/MapVector.h>

namespace devk {

struct Mark {
  const char *spelling;
  llvm::SmallVector<clang::Decl *, 1> targets;
};

// At most one lives on a thread at a time.
class Marks {
public:
  Marks(clang::Preprocessor &preprocessor, const bridge_clang &request);
  llvm::MapVector<clang::SourceLocation, Mark> found;

private:
  void watch(clang::Token &token);
  void rename(clang::Token &token, const char *spelling);
  void wrapInAttribute(clang::Token &token, const char *spelling);

  clang::Preprocessor &preprocessor;
  const bridge_clang &request;
  clang::tok::TokenKind previous = clang::tok::unknown;
  bool inAttribute = false;
  int depth = 0; // of brackets since the attribute began; names stand at depth 2
};

} // namespace devk

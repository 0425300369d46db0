// Follows the preprocessor's work, so that the caller can stop input that would never end.
#pragma once

#include "codegen/bridge/bridge.h"

#include <clang/Lex/Preprocessor.h>

namespace devk {

bridge_place placeOf(const clang::SourceManager &sources, clang::SourceLocation location);

// `parsed` is handed the parser's own tokens, so a change to one reaches the parser.
void watchTokens(clang::Preprocessor &preprocessor, const bridge_clang &request,
                 std::function<void(clang::Token &)> parsed);

} // namespace devk

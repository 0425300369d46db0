#include "codegen/bridge/tokens.hpp"

using namespace clang;

namespace {

// A step is a token that is read, at any level, or a macro that is expanded.
struct Meter : PPCallbacks {
  Meter(Preprocessor &preprocessor, const bridge_clang &request)
      : preprocessor(preprocessor), request(request) {}

  void MacroExpands(const Token &name, const MacroDefinition &definition, SourceRange range,
                    const MacroArgs *) override {
    if (request.expanded && definition.getMacroInfo()->isBuiltinMacro())
      request.expanded(request.user, name.getIdentifierInfo()->getNameStart());
    step(range);
  }

  void step(SourceRange range) {
    if (range.getBegin().isFileID() && !outermost.fullyContains(range.getBegin())) {
      outermost = range;
      first = steps;
    }
    if (++steps % 4096 == 0 && request.progressed)
      request.progressed(request.user, steps - first,
                         devk::placeOf(preprocessor.getSourceManager(), outermost.getBegin()));
  }

  void read(const Token &token) {
    step(token.isOneOf(tok::eof, tok::eod) ? outermost : token.getLocation());
    unsigned count = preprocessor.getTokenCount();
    if (std::exchange(parsedTokens, count) != count)
      parsed(const_cast<Token &>(token));
  }

  Preprocessor &preprocessor;
  const bridge_clang &request;
  std::function<void(Token &)> parsed;
  SourceRange outermost; // the token of a file, or the use of a macro there, that is being read
  size_t steps = 0, first = 0;
  unsigned parsedTokens = 0;
};

} // namespace

bridge_place devk::placeOf(const SourceManager &sources, SourceLocation location) {
  PresumedLoc place = sources.getPresumedLoc(location);
  return place.isValid() ? bridge_place{place.getFilename(), place.getLine(), place.getColumn()}
                         : bridge_place{};
}

void devk::watchTokens(Preprocessor &preprocessor, const bridge_clang &request,
                       std::function<void(Token &)> parsed) {
  auto owned = std::make_unique<Meter>(preprocessor, request);
  owned->parsed = std::move(parsed);
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher([meter = owned.get()](const Token &token) { meter->read(token); });
  preprocessor.addPPCallbacks(std::move(owned));
}

// The device library is one small bitcode file per symbol, so a kernel pays for what it uses.
// Ensures: every undefined symbol that the library has is defined, as an internal one.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "support/file.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

static LLVMModuleRef read_own_piece(struct build *build, const char *symbol) {
  struct text bitcode = {0};
  const char *path = arena_format(build->arena, "%s/%s/%s.bc", build->job->data_folder,
                                  build->target->name, symbol);
  note_lookup(build->arena, &build->job->lookups, LOOKUP_CONTENT, path);
  if (strchr(symbol, '/') || !read_file(build->arena, path, &bitcode))
    return NULL;
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, symbol, false);
  LLVMModuleRef piece = NULL;
  LLVMParseBitcodeInContext2(build->context, buffer, &piece);
  LLVMDisposeMemoryBuffer(buffer);
  return piece;
}

// A helper of the piece may already have the name: an approximation may call the real function.
static LLVMModuleRef renamed(struct build *build, LLVMModuleRef piece, const char *from,
                             const char *to) {
  if (!piece || equals(from, to))
    return piece;
  if (ir_named(piece, to))
    ir_set_name(ir_named(piece, to), arena_format(build->arena, "__devk_exact_%s", to));
  ir_set_name(ir_named(piece, from), to);
  return piece;
}

// IR from other compilers calls math by libdevice's names, which either library can answer.
static LLVMModuleRef read_piece(struct build *build, const char *symbol) {
  static const char prefix[] = "__nv_";
  const char *name = symbol + (starts_with(symbol, prefix) ? strlen(prefix) : 0);
  const char *fast_name = arena_format(build->arena, "__devk_fast_math_%s", name);
  LLVMModuleRef fast = build->settings->fast_math ? read_own_piece(build, fast_name) : NULL;
  if (fast)
    return renamed(build, fast, fast_name, symbol);
  LLVMModuleRef own = read_own_piece(build, name);
  if (!own && name != symbol && !build->libdevice.size)
    return read_own_piece(build, symbol);
  const char *their_name = arena_format(build->arena, "%s%s", prefix, name);
  bool may_be_theirs = build->libdevice.size && (own || name != symbol);
  LLVMModuleRef theirs = may_be_theirs ? libdevice_piece(build, their_name) : NULL;
  if (theirs && own)
    LLVMDisposeModule(own);
  return theirs ? renamed(build, theirs, their_name, symbol) : renamed(build, own, name, symbol);
}

// Linking walks the whole destination, so the pieces first meet in a small module of their own.
struct staging {
  LLVMModuleRef module;
  struct map tried;
};

static bool stage(struct build *build, struct staging *staging, const char *symbol) {
  if (map_get_name(&staging->tried, symbol))
    return staging->module && ir_named(staging->module, symbol) &&
           !LLVMIsDeclaration(ir_named(staging->module, symbol));
  map_put_name(build->arena, &staging->tried, symbol, symbol);
  LLVMModuleRef piece = read_piece(build, symbol);
  if (!piece)
    return false;
  LLVMSetLinkage(ir_named(piece, symbol), LLVMWeakODRLinkage); // or the linker would skip it
  if (staging->module)
    LLVMLinkModules2(staging->module, piece);
  else
    staging->module = piece;
  return true;
}

static void note_undefined(struct build *build, LLVMValueRef global, string_list *names) {
  if (LLVMIsDeclaration(global) && !ir_is_intrinsic(global) && bridge_has_live_uses(global) &&
      (LLVMIsAFunction(global) || ir_space(global) != build->target->spaces.shared))
    PUSH(build->arena, names, arena_string(build->arena, ir_name(global)));
}

static string_list undefined_in(struct build *build, LLVMModuleRef module) {
  string_list names = {0};
  EACH_FUNCTION(function, module) {
    note_undefined(build, function, &names);
  }
  EACH_VARIABLE(variable, module) {
    note_undefined(build, variable, &names);
  }
  return names;
}

static void stage_dependencies(struct build *build, struct staging *staging) {
  for (bool grew = true; grew;) {
    grew = false;
    string_list names = undefined_in(build, staging->module);
    EACH(name, names) {
      grew |= !map_get_name(&staging->tried, *name) && stage(build, staging, *name);
    }
  }
}

// What only the library needs must not bind to a symbol of the program's that has the same name.
static void hide_helper(const struct map *wanted, LLVMValueRef global) {
  if (!LLVMIsDeclaration(global) && !map_get_name(wanted, ir_name(global)))
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

static void internalize(LLVMValueRef global) {
  if (LLVMGetLinkage(global) == LLVMWeakODRLinkage ||
      LLVMGetLinkage(global) == LLVMLinkOnceODRLinkage)
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

static bool link_undefined(struct build *build) {
  struct staging staging = {0};
  struct map wanted = {0};
  string_list names = undefined_in(build, build->module);
  EACH(name, names) {
    if (stage(build, &staging, *name))
      map_put_name(build->arena, &wanted, *name, *name);
  }
  if (!staging.module)
    return false;
  stage_dependencies(build, &staging);
  EACH_FUNCTION(function, staging.module) {
    hide_helper(&wanted, function);
  }
  EACH_VARIABLE(variable, staging.module) {
    hide_helper(&wanted, variable);
    // The library's own state, such as the seed of rand, is one for all kernels.
    build->needs_whole |= build->part && !LLVMIsGlobalConstant(variable) &&
                          ir_space(variable) != build->target->spaces.shared;
  }
  LLVMLinkModules2(build->module, staging.module);
  EACH_FUNCTION(function, build->module) {
    internalize(function);
  }
  EACH_VARIABLE(variable, build->module) {
    internalize(variable);
  }
  return true;
}

bool link_missing(struct build *build) {
  bool linked = false;
  if (equals(build->settings->math, "libdevice") && !read_libdevice(build))
    return false;
  call_library(build);
  // A library function may itself use an operation that the target lacks.
  for (int round = 0; round < 4 && build_ok(build) && link_undefined(build); round++) {
    call_library(build);
    linked = true;
  }
  if (linked)
    place_variables(build);
  return linked;
}

void link_library(struct build *build) { link_missing(build); }

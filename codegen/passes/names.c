// Ensures: every definition has a name that the target's assembler and loader take, and each kernel
// has the symbol that its description gives. A legal name stays unless a kernel needs it; variables
// that the host can find come before what is internal.
#include "codegen/passes/passes.h"

#include <ctype.h>
#include <string.h>

static const char aside[] = "devk.aside.";

static bool is_name_part(unsigned char c) { return c < 128 && (isalnum(c) || c == '_'); }

bool is_legal_name(struct build *build, const char *name, bool is_kernel) {
  const struct target *target = build->target;
  if (!*name || isdigit((unsigned char)*name))
    return false;
  for (const char *at = name; *at; at++)
    if (!is_name_part((unsigned char)*at) && (*at != '$' || at == name))
      return false;
  return !has_word(target->reserved_names, name) && !has_word(target->driver_symbols, name) &&
         (!target->allows_name || target->allows_name(build, name, is_kernel));
}

// Punctuation becomes an underscore, and a byte outside ASCII its two hex digits after one.
static const char *transliterate(struct arena *arena, const char *name) {
  struct text result = {0};
  text_printf(arena, &result, "%s", isalpha((unsigned char)*name) && *name > 0 ? "" : "v");
  for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
    if (*at >= 128)
      text_printf(arena, &result, "_%02x", *at);
    else
      text_append(arena, &result, is_name_part(*at) ? (const char *)at : "_", 1);
  }
  return result.data;
}

struct namer {
  struct build *build;
  struct map taken;
  unsigned last_number; // one counter for all names keeps the search linear
};

static bool claim(struct namer *namer, const char *name, bool is_kernel) {
  if (map_get_name(&namer->taken, name) || !is_legal_name(namer->build, name, is_kernel))
    return false;
  map_put_name(namer->build->arena, &namer->taken, name, name);
  return true;
}

static const char *invent(struct namer *namer, const char *name, bool is_kernel) {
  struct arena *arena = namer->build->arena;
  const char *stem = transliterate(arena, name);
  for (name = stem; !claim(namer, name, is_kernel);)
    name = arena_format(arena, "%s_%u_", stem, ++namer->last_number);
  return name;
}

void choose_kernel_symbols(struct build *build) {
  struct namer namer = {.build = build};
  bool *kept = NEW(build->arena, bool, build->entries.count);
  for (size_t i = 0; i < build->entries.count; i++)
    kept[i] = claim(&namer, build->entries.items[i].kernel.symbol, true);
  for (size_t i = 0; i < build->entries.count; i++) {
    devk_kernel *kernel = &build->entries.items[i].kernel;
    if (!kept[i])
      kernel->symbol = invent(&namer, kernel->symbol, true);
  }
}

void set_aside(struct build *build, LLVMValueRef global) {
  ir_set_name(global, arena_format(build->arena, "%s%s", aside, ir_name(global)));
}

struct renaming {
  LLVMValueRef global;
  const char *name;
  bool settled;
};

typedef LIST(struct renaming) renaming_list;

static void collect(struct namer *namer, LLVMValueRef global, renaming_list *list) {
  struct build *build = namer->build;
  const struct entry *entry = ir_entry(build, global);
  const char *name = entry ? entry->kernel.symbol : arena_string(build->arena, ir_name(global));
  name += starts_with(name, aside) ? strlen(aside) : 0;
  bool is_import = LLVMIsAFunction(global) && LLVMIsDeclaration(global);
  if (is_import)
    map_put_name(build->arena, &namer->taken, name, name);
  if (!is_import)
    PUSH(build->arena, list, (struct renaming){global, name, entry != NULL});
  // LLVM puts a prefix of its own on private names.
  if (LLVMGetLinkage(global) == LLVMPrivateLinkage)
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

// Frees a name before any is given out, or LLVM would add a suffix of its own.
static void apply(renaming_list list) {
  EACH(item, list) {
    if (!equals(item->name, ir_name(item->global)))
      ir_set_name(item->global, "");
  }
  EACH(item, list) {
    ir_set_name(item->global, item->name);
  }
}

void legalize_names(struct build *build) {
  struct namer namer = {.build = build};
  renaming_list list = {0};
  EACH(entry, build->entries) {
    map_put_name(build->arena, &namer.taken, entry->kernel.symbol, entry);
  }
  EACH_FUNCTION(function, build->module) {
    collect(&namer, function, &list);
  }
  EACH_VARIABLE(variable, build->module) {
    collect(&namer, variable, &list);
  }
  // Whether a name is legal may depend on the names of functions, so kernels get theirs first.
  EACH(item, list) {
    LLVMValueRef holder = item->settled ? ir_named(build->module, item->name) : NULL;
    if (holder)
      ir_set_name(holder, "");
    if (item->settled)
      ir_set_name(item->global, item->name);
  }
  for (int local = 0; local <= 1; local++) {
    EACH(item, list) {
      if (!item->settled && ir_is_local(item->global) == local)
        item->settled = claim(&namer, item->name, false);
    }
  }
  EACH(item, list) {
    if (!item->settled)
      item->name = invent(&namer, item->name, false);
    if (build->part && (ir_is_local(item->global) || LLVMIsDeclaration(item->global)))
      item->name = arena_format(build->arena, "%s$%u", item->name, build->part);
  }
  apply(list);
}

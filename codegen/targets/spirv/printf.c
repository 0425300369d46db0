// C's printf in terms of OpenCL's, whose format and %s arguments must be literals in constant
// memory, and which knows fewer length modifiers. A string that is no literal is printed apart.
#include "codegen/bridge/bridge.h"
#include "codegen/passes/passes.h"
#include "codegen/targets/spirv/writer.h"

#include <stdlib.h>
#include <string.h>

static const char claimed[] = "devk.c.printf";

static LLVMValueRef declare_printf(struct build *build, const char *name, unsigned space) {
  LLVMValueRef function = LLVMGetNamedFunction(build->module, name);
  LLVMTypeRef format = LLVMPointerTypeInContext(build->context, space);
  if (!function)
    function =
        LLVMAddFunction(build->module, name,
                        LLVMFunctionType(LLVMInt32TypeInContext(build->context), &format, 1, true));
  LLVMSetFunctionCallConv(function, build->target->function_convention);
  return function;
}

// The library's printf is told from a program's own by the vprintf that it calls and nobody
// defines.
void claim_printf(struct build *build) {
  value_list calls = ir_calls_of(build, "vprintf");
  EACH(call, calls) {
    LLVMValueRef caller = ir_function_of(*call);
    if (LLVMIsDeclaration(LLVMGetCalledValue(*call)) &&
        (equals(ir_name(caller), "printf") || starts_with(ir_name(caller), "printf.")))
      LLVMReplaceAllUsesWith(caller, declare_printf(build, claimed, GENERIC));
  }
}

// Null if the pointer is not to a constant string.
static const char *literal(struct build *build, LLVMValueRef pointer) {
  long long offset;
  size_t size;
  if (LLVMGetTypeKind(LLVMTypeOf(pointer)) != LLVMPointerTypeKind)
    return NULL;
  LLVMValueRef base = bridge_strip_offset(build->module, pointer, &offset);
  LLVMValueRef text =
      LLVMIsAGlobalVariable(base) && LLVMIsGlobalConstant(base) ? LLVMGetInitializer(base) : NULL;
  if (text && LLVMIsNull(text))
    return "";
  if (!text || !LLVMIsAConstantDataArray(text) || !LLVMIsConstantString(text))
    return NULL;
  const char *start = LLVMGetAsString(text, &size);
  return (size_t)offset < size ? arena_copy(build->arena, start + offset, size - offset) : NULL;
}

static LLVMValueRef constant_string(struct build *build, const char *text) {
  LLVMValueRef bytes = LLVMConstStringInContext2(build->context, text, strlen(text), false);
  LLVMValueRef variable =
      LLVMAddGlobalInAddressSpace(build->module, LLVMTypeOf(bytes), "text", CONSTANT);
  LLVMSetInitializer(variable, bytes);
  LLVMSetGlobalConstant(variable, true);
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  return variable;
}

struct printing {
  struct build *build;
  LLVMValueRef call;
  unsigned next; // argument
  struct text format;
  value_list arguments; // the first is a place for the format
};

static void flush(struct printing *printing) {
  struct build *build = printing->build;
  if (printing->format.size) {
    printing->arguments.items[0] = constant_string(build, printing->format.data);
    ir_call(build, declare_printf(build, NATIVE_PRINTF, CONSTANT), printing->arguments.items,
            printing->arguments.count);
  }
  printing->format = (struct text){0};
  printing->arguments.count = 1;
}

// Null if there is none of this kind.
static LLVMValueRef take(struct printing *printing, LLVMTypeKind kind) {
  if (printing->next >= LLVMGetNumArgOperands(printing->call))
    return NULL;
  LLVMValueRef argument = LLVMGetOperand(printing->call, printing->next++);
  return LLVMGetTypeKind(LLVMTypeOf(argument)) == kind ? argument : NULL;
}

static bool skip(const char **at, char letter) {
  bool found = **at == letter;
  *at += found;
  return found;
}

// A width or a precision: digits, or a star that takes an argument.
static LLVMValueRef read_size(struct printing *printing, const char **at) {
  if (skip(at, '*'))
    return take(printing, LLVMIntegerTypeKind);
  size_t digits = strspn(*at, "0123456789");
  LLVMValueRef size = ir_integer(printing->build, 32, digits ? strtoul(*at, NULL, 10) : 0);
  *at += digits;
  return size;
}

struct conversion {
  const char *flags, *length;
  LLVMValueRef width, precision;
  char letter;
};

static struct conversion read_conversion(struct printing *printing, const char **at) {
  struct arena *arena = printing->build->arena;
  struct conversion conversion = {.flags = arena_copy(arena, *at, strspn(*at, "-+ #0"))};
  *at += strlen(conversion.flags);
  conversion.width = read_size(printing, at);
  conversion.precision =
      skip(at, '.') ? read_size(printing, at) : ir_integer(printing->build, 32, UINT32_MAX);
  conversion.length = arena_copy(arena, *at, strspn(*at, "hlLjzt"));
  *at += strlen(conversion.length);
  conversion.letter = **at;
  *at += **at != 0;
  return conversion;
}

static bool add_native(struct printing *printing, struct conversion conversion,
                       LLVMValueRef value) {
  struct arena *arena = printing->build->arena;
  if (!LLVMIsAConstantInt(conversion.width) || !LLVMIsAConstantInt(conversion.precision))
    return false;
  long long width = LLVMConstIntGetSExtValue(conversion.width);
  long long precision = LLVMConstIntGetSExtValue(conversion.precision);
  bool is_long = LLVMTypeOf(value) == LLVMInt64TypeInContext(printing->build->context);
  text_printf(arena, &printing->format, "%%%s%.0lld", conversion.flags, width);
  if (precision >= 0)
    text_printf(arena, &printing->format, ".%lld", precision);
  const char *narrow = *conversion.length == 'h' ? conversion.length : "";
  text_printf(arena, &printing->format, "%s%c", is_long ? "l" : narrow, conversion.letter);
  PUSH(arena, &printing->arguments, value);
  return true;
}

static bool add_string(struct printing *printing, struct conversion conversion,
                       LLVMValueRef value) {
  struct build *build = printing->build;
  const char *text = literal(build, value);
  if (text && add_native(printing, conversion, constant_string(build, text)))
    return true;
  flush(printing);
  LLVMValueRef arguments[] = {value, conversion.width, conversion.precision,
                              ir_integer(build, 32, strchr(conversion.flags, '-') != NULL)};
  call_named(build, "__devk_print_string", LLVMVoidTypeInContext(build->context), arguments, 4);
  return true;
}

static bool add_conversion(struct printing *printing, struct conversion conversion) {
  char letter = conversion.letter;
  if (!letter || !strchr("diouxXcspaAeEfFgG", letter) || !conversion.width || !conversion.precision)
    return false;
  LLVMValueRef value = take(printing, strchr("sp", letter)        ? LLVMPointerTypeKind
                                      : strchr("diouxXc", letter) ? LLVMIntegerTypeKind
                                                                  : LLVMDoubleTypeKind);
  if (!value || (strchr("cs", letter) && *conversion.length))
    return false;
  return (letter == 's' ? add_string : add_native)(printing, conversion, value);
}

static bool print(struct printing *printing, const char *at) {
  struct arena *arena = printing->build->arena;
  PUSH(arena, &printing->arguments, NULL);
  while (*at) {
    size_t plain = starts_with(at, "%%") ? 2 : strcspn(at, "%");
    text_append(arena, &printing->format, at, plain);
    at += plain ? plain : 1;
    if (!plain && !add_conversion(printing, read_conversion(printing, &at)))
      return false;
  }
  flush(printing);
  return true;
}

// As in CUDA, the result is the number of arguments.
void lower_printf(struct build *build) {
  claim_printf(build);
  value_list calls = ir_calls_of(build, claimed);
  EACH(call, calls) {
    struct refusals refusals = {.build = build};
    const char *format = literal(build, LLVMGetOperand(*call, 0));
    ir_before(build, *call);
    if (!format)
      refuse(&refusals, *call, "OpenCL's printf needs a string literal as its format");
    else if (!print(&(struct printing){.build = build, .call = *call, .next = 1}, format))
      refuse(&refusals, *call,
             "OpenCL's printf cannot do this format: it has no %%n, wide characters or run-time "
             "width for a number, and each argument must match");
    ir_replace(*call, ir_integer(build, 32, LLVMGetNumArgOperands(*call) - 1));
  }
}

#include "attr/describe.h"

#include <string.h>

const char *take_string(struct arena *arena, CXString string) {
  const char *text = clang_getCString(string);
  const char *copy = arena_string(arena, text ? text : "");
  clang_disposeString(string);
  return copy;
}

CXType stored_type(CXType type) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Enum)
    return stored_type(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
  if (type.kind == CXType_Atomic && clang_Type_getValueType(type).kind != CXType_Record)
    return stored_type(clang_Type_getValueType(type));
  return type;
}

bool is_array(CXType type) {
  return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
         type.kind == CXType_VariableArray;
}

bool is_function(CXType type) {
  return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

// libclang has no type kind for _BitInt, and never gives the one for __bf16.
static devk_kind unexposed_kind(struct arena *arena, CXType type) {
  const char *name = take_string(arena, clang_getTypeSpelling(clang_getUnqualifiedType(type)));
  if (equals(name, "__bf16"))
    return DEVK_KIND_BFLOAT;
  if (starts_with(name, "unsigned _BitInt("))
    return DEVK_KIND_UNSIGNED;
  return starts_with(name, "_BitInt(") ? DEVK_KIND_SIGNED : DEVK_KIND_BYTES;
}

devk_kind kind_of(struct arena *arena, CXType type) {
  if (type.kind >= CXType_Char_U && type.kind <= CXType_UInt128)
    return DEVK_KIND_UNSIGNED;
  if (type.kind >= CXType_Char_S && type.kind <= CXType_Int128)
    return DEVK_KIND_SIGNED;
  switch (type.kind) {
  case CXType_Bool:
    return DEVK_KIND_BOOL;
  case CXType_Half:
  case CXType_Float16:
  case CXType_Float:
  case CXType_Double:
  case CXType_LongDouble:
    return DEVK_KIND_FLOAT;
  case CXType_Pointer:
  case CXType_NullPtr:
    return DEVK_KIND_POINTER;
  default:
    return unexposed_kind(arena, type);
  }
}

size_t known_or(long long measure, size_t otherwise) {
  return measure < 0 ? otherwise : (size_t)measure;
}

// The type of the first field that a struct is made of, and whether all the others have it too.
struct sole_field {
  CXType type;
  size_t bytes;
  bool differs;
};

static enum CXVisitorResult compare_field(CXCursor field, CXClientData data) {
  struct sole_field *sole = data;
  CXType type = stored_type(clang_getCursorType(field));
  sole->bytes += known_or(clang_Type_getSizeOf(type), 0);
  while (is_array(type))
    type = stored_type(clang_getArrayElementType(type));
  type = clang_getUnqualifiedType(type);
  if (sole->type.kind == CXType_Invalid)
    sole->type = type;
  sole->differs |= clang_Cursor_isBitField(field) || !clang_equalTypes(type, sole->type);
  return CXVisit_Continue;
}

// What fills the type from end to end, as float does a float3: the type itself if nothing does.
static CXType repeated_type(CXType type) {
  if (type.kind == CXType_Complex)
    return clang_getElementType(type);
  struct sole_field sole = {};
  if (type.kind == CXType_Record)
    clang_Type_visitFields(type, compare_field, &sole);
  return sole.bytes && !sole.differs && sole.bytes == known_or(clang_Type_getSizeOf(type), 0)
             ? repeated_type(sole.type)
             : type;
}

// A vector of bool packs its lanes as bits.
static void describe_lanes(struct arena *arena, devk_param *param, CXType type) {
  enum { MOST_LANES = 1 << 16 };
  bool is_vector = type.kind == CXType_Vector || type.kind == CXType_ExtVector;
  if (!is_vector && type.kind != CXType_Record && type.kind != CXType_Complex)
    return;
  CXType lane = stored_type(is_vector ? clang_getElementType(type) : repeated_type(type));
  devk_kind kind = kind_of(arena, lane);
  if (kind == DEVK_KIND_BOOL || kind == DEVK_KIND_BYTES || kind == DEVK_KIND_POINTER)
    return;
  long long lanes = is_vector ? clang_getNumElements(type)
                              : clang_Type_getSizeOf(type) / clang_Type_getSizeOf(lane);
  if (lanes > MOST_LANES)
    return;
  param->lanes = (unsigned)lanes;
  param->lane_kind = kind;
}

static void describe_element(struct arena *arena, devk_param *param, CXType element) {
  element = stored_type(element);
  while (is_array(element))
    element = stored_type(clang_getArrayElementType(element));
  param->element_kind = kind_of(arena, element);
  param->element_size = known_or(clang_Type_getSizeOf(element), 0);
  describe_lanes(arena, param, element);
}

// libclang gives a target's address space by its number, and OpenCL's by one of Clang's own.
bool points_to_local(struct arena *arena, CXType type) {
  enum { SHARED_SPACE = 3, OPENCL_LOCAL = 2 };
  type = stored_type(type);
  if (type.kind != CXType_Pointer && !is_array(type))
    return false;
  CXType element = is_array(type) ? type : clang_getPointeeType(type);
  bool is_numbered = strstr(take_string(arena, clang_getTypeSpelling(element)), "address_space(");
  return clang_getAddressSpace(element) == (is_numbered ? SHARED_SPACE : OPENCL_LOCAL);
}

// OpenCL C qualifies every parameter as private.
static const char *type_as_written(struct arena *arena, CXType type) {
  char *text = arena_string(arena, take_string(arena, clang_getTypeSpelling(type)));
  for (char *at; (at = strstr(text, "__private"));) {
    const char *rest = at + strlen("__private");
    rest += *rest == ' ';
    at -= !*rest && at > text && at[-1] == ' ';
    memmove(at, rest, strlen(rest) + 1);
  }
  return text;
}

static devk_param describe_param(struct arena *arena, CXCursor cursor) {
  CXType written = clang_getCursorType(cursor), type = stored_type(written);
  devk_param param = {
      .name = take_string(arena, clang_getCursorSpelling(cursor)),
      .type = type_as_written(arena, written),
      .size = known_or(clang_Type_getSizeOf(type), 0),
      .align = known_or(clang_Type_getAlignOf(type), 1),
      .kind = kind_of(arena, type),
  };
  describe_lanes(arena, &param, type);
  // libclang shows an array or function parameter as written, not as the pointer that it is.
  if (is_array(type) || is_function(type)) {
    param.size = param.align = sizeof(void *);
    param.kind = DEVK_KIND_POINTER;
  }
  if (is_array(type))
    describe_element(arena, &param, type);
  else if (type.kind == CXType_Pointer)
    describe_element(arena, &param, clang_getPointeeType(type));
  if (points_to_local(arena, type))
    make_local(&param);
  return param;
}

static void check_signature(CXCursor function, const devk_kernel *kernel, struct diagnostics *out) {
  if (clang_Cursor_isVariadic(function))
    report(out, DEVK_ERROR, kernel_place(kernel),
           "kernel '%s' is variadic, but a launch passes a fixed list of arguments", kernel->name);
  CXType result = clang_getCursorResultType(function);
  if (clang_getCanonicalType(result).kind != CXType_Void && clang_Type_getSizeOf(result) != 0)
    report(out, DEVK_ERROR, kernel_place(kernel),
           "kernel '%s' returns '%s', which no launch can read; return void and store the result "
           "through a pointer",
           kernel->name, take_string(out->arena, clang_getTypeSpelling(result)));
}

devk_kernel describe_kernel(CXCursor function, const char *spelling, struct diagnostics *out) {
  devk_kernel kernel = {.name = take_string(out->arena, clang_getCursorSpelling(function)),
                        .spelling = spelling,
                        .param_count = (size_t)clang_Cursor_getNumArguments(function)};
  CXString file;
  clang_getPresumedLocation(clang_getCursorLocation(function), &file, &kernel.line, &kernel.column);
  kernel.file = take_string(out->arena, file);
  kernel.params = NEW(out->arena, devk_param, kernel.param_count);
  for (unsigned i = 0; i < kernel.param_count; i++)
    kernel.params[i] = describe_param(out->arena, clang_Cursor_getArgument(function, i));
  kernel_lay_out(&kernel);
  check_signature(function, &kernel, out);
  return kernel;
}

#include "attr/types.h"

#include "attr/describe.h"

static size_t read_type(struct type_reader *reader, CXType written);

// Removes typedefs only from the outside, so that those of an element can still be seen.
static CXType unwrap(struct arena *arena, CXType type, const char **alias) {
  CXType canonical = clang_getCanonicalType(type);
  while (type.kind == CXType_Elaborated || type.kind == CXType_Typedef) {
    if (type.kind == CXType_Elaborated) {
      type = clang_Type_getNamedType(type);
      continue;
    }
    *alias = take_string(arena, clang_getTypedefName(type));
    type = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
  }
  return type.kind == canonical.kind ? type : canonical;
}

static bool is_const(CXType type) {
  type = clang_getCanonicalType(type);
  return clang_isConstQualifiedType(type) ||
         (is_array(type) && is_const(clang_getArrayElementType(type)));
}

static struct c_type pointer_to(struct type_reader *reader, CXType element) {
  return (struct c_type){.form = TYPE_POINTER,
                         .size = sizeof(void *),
                         .align = sizeof(void *),
                         .element = read_type(reader, element),
                         .to_const = is_const(element)};
}

static struct c_type sequence(struct type_reader *reader, enum type_form form, CXType type) {
  return (struct c_type){.form = form,
                         .element = read_type(reader, clang_getElementType(type)),
                         .count = known_or(clang_getNumElements(type), 0)};
}

struct members {
  struct type_reader *reader;
  struct c_type *type;
};

static enum CXVisitorResult read_field(CXCursor field, CXClientData data) {
  struct members *members = data;
  struct arena *arena = members->reader->arena;
  CXType type = clang_getCursorType(field);
  bool anonymous = clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type));
  PUSH(arena, &members->type->members,
       (struct c_member){anonymous ? "" : take_string(arena, clang_getCursorSpelling(field)),
                         read_type(members->reader, type), clang_Cursor_getOffsetOfField(field),
                         clang_getFieldDeclBitWidth(field)});
  return CXVisit_Continue;
}

static enum CXChildVisitResult read_constant(CXCursor constant, CXCursor parent,
                                             CXClientData data) {
  (void)parent;
  struct members *members = data;
  struct arena *arena = members->reader->arena;
  long long value = members->type->kind == DEVK_KIND_UNSIGNED
                        ? (long long)clang_getEnumConstantDeclUnsignedValue(constant)
                        : clang_getEnumConstantDeclValue(constant);
  if (clang_getCursorKind(constant) == CXCursor_EnumConstantDecl)
    PUSH(arena, &members->type->members,
         (struct c_member){take_string(arena, clang_getCursorSpelling(constant)),
                           members->type->element, value, -1});
  return CXChildVisit_Continue;
}

static const char *name_of(struct arena *arena, CXType type) {
  return take_string(arena,
                     clang_getTypeSpelling(clang_getUnqualifiedType(clang_getCanonicalType(type))));
}

static const char *file_of(struct arena *arena, CXCursor definition) {
  CXFile file;
  clang_getExpansionLocation(clang_getCursorLocation(definition), &file, NULL, NULL, NULL);
  return take_string(arena, clang_getFileName(file));
}

static struct c_type tagged(struct type_reader *reader, CXType canonical) {
  CXCursor declaration = clang_getTypeDeclaration(canonical);
  enum CXCursorKind outer = clang_getCursorKind(clang_getCursorLexicalParent(declaration));
  struct c_type type = {
      .form = clang_getCursorKind(declaration) == CXCursor_UnionDecl ? TYPE_UNION : TYPE_STRUCT,
      .name = clang_Cursor_isAnonymous(declaration) ? "" : name_of(reader->arena, canonical),
      .file = file_of(reader->arena, clang_getCursorDefinition(declaration)),
      .nested = outer == CXCursor_StructDecl || outer == CXCursor_UnionDecl};
  if (canonical.kind == CXType_Record) {
    clang_Type_visitFields(canonical, read_field, &(struct members){reader, &type});
    return type;
  }
  type.form = TYPE_ENUM;
  type.kind = kind_of(reader->arena, stored_type(canonical));
  type.element = read_type(reader, clang_getEnumDeclIntegerType(declaration));
  clang_visitChildren(declaration, read_constant, &(struct members){reader, &type});
  return type;
}

static struct c_type structure_of(struct type_reader *reader, CXType type) {
  switch (type.kind) {
  case CXType_Pointer:
    return pointer_to(reader, clang_getPointeeType(type));
  case CXType_ConstantArray:
  case CXType_IncompleteArray:
  case CXType_VariableArray:
    return sequence(reader, TYPE_ARRAY, type);
  case CXType_Vector:
  case CXType_ExtVector:
    return sequence(reader, TYPE_VECTOR, type);
  case CXType_Complex:
    return sequence(reader, TYPE_COMPLEX, type);
  case CXType_Record:
  case CXType_Enum:
    return tagged(reader, clang_getCanonicalType(type));
  default:
    return (struct c_type){.kind = kind_of(reader->arena, type),
                           .name = name_of(reader->arena, type)};
  }
}

static size_t add(struct type_reader *reader, struct c_type type) {
  PUSH(reader->arena, &reader->table->types, type);
  return reader->table->types.count - 1;
}

static struct c_type with_strings(struct c_type type, const char *alias) {
  type.name = type.name ? type.name : "";
  type.alias = type.file ? alias : "";
  type.file = type.file ? type.file : "";
  return type;
}

// libclang follows GNU C in giving a function a size.
static struct c_type measured(struct c_type type, CXType source) {
  bool has_size = source.kind != CXType_Void && !is_function(source);
  type.size = has_size ? known_or(clang_Type_getSizeOf(source), 0) : 0;
  type.align = has_size ? known_or(clang_Type_getAlignOf(source), 1) : 1;
  if (source.kind == CXType_VariableArray)
    type.size = 0;
  return type;
}

static size_t read_type(struct type_reader *reader, CXType written) {
  const char *alias = "";
  CXType type = unwrap(reader->arena, written, &alias), canonical = clang_getCanonicalType(type);
  CXType value = clang_Type_getValueType(type);
  if (type.kind == CXType_Atomic && clang_Type_getSizeOf(value) == clang_Type_getSizeOf(type))
    return read_type(reader, value);
  // The first word of a CXType is what clang_equalTypes compares.
  const void *key = clang_getUnqualifiedType(canonical).data[0];
  size_t known = (size_t)map_get(&reader->known, key);
  if (known)
    return known - 1;
  size_t index = add(reader, (struct c_type){0});
  map_put(reader->arena, &reader->known, key, (void *)(index + 1));
  struct c_type read = with_strings(measured(structure_of(reader, type), canonical), alias);
  reader->table->types.items[index] = read;
  return index;
}

// libclang shows an array or function parameter as written, not as the pointer that it is.
static size_t read_param(struct type_reader *reader, CXType written) {
  const char *alias;
  CXType type = unwrap(reader->arena, written, &alias);
  if (points_to_local(reader->arena, written))
    return add(reader, with_strings((struct c_type){.kind = DEVK_KIND_UNSIGNED,
                                                    .name = "unsigned long",
                                                    .size = sizeof(size_t),
                                                    .align = sizeof(size_t)},
                                    ""));
  if (!is_array(type) && !is_function(type))
    return read_type(reader, written);
  struct c_type pointer = pointer_to(reader, is_array(type) ? clang_getElementType(type) : type);
  pointer.to_const |= is_const(written);
  return add(reader, with_strings(pointer, ""));
}

void read_signature(struct type_reader *reader, CXCursor function, const char *kernel) {
  struct c_signature signature = {.kernel = kernel};
  for (int i = 0; i < clang_Cursor_getNumArguments(function); i++)
    PUSH(reader->arena, &signature.params,
         read_param(reader, clang_getCursorType(clang_Cursor_getArgument(function, i))));
  PUSH(reader->arena, &reader->table->signatures, signature);
}

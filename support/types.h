// The C types that kernel parameters reach, as plain data. Types refer to each other by their index
// in one table, because they may form cycles. Typedefs and qualifiers are looked through.
#pragma once

#include "support/text.h"

#include <devk/kernel.h>

enum type_form {
  TYPE_SCALAR, // also void and functions, of size 0
  TYPE_POINTER,
  TYPE_ARRAY,
  TYPE_VECTOR,
  TYPE_COMPLEX,
  TYPE_STRUCT,
  TYPE_UNION,
  TYPE_ENUM,
};

// A field, or a constant of an enum.
struct c_member {
  const char *name; // empty for an anonymous struct or union, or for padding bits
  size_t type;
  long long position; // a field's offset in bits, or a constant's value
  int width;          // of a bit-field, else -1
};

struct c_type {
  enum type_form form;
  devk_kind kind;    // of a scalar or an enum
  const char *name;  // such as "unsigned int", "struct point" or "point"; empty if it has none
  const char *alias; // a typedef that the source uses for a struct, union or enum, or empty
  const char *file;  // where a struct, union or enum is defined, or empty
  bool nested;       // defined inside another struct or union
  size_t size, align;
  size_t element, count; // an enum's element is its integer type
  bool to_const;         // for a pointer
  LIST(struct c_member) members;
};

typedef LIST(size_t) index_list;

struct c_signature {
  const char *kernel;
  index_list params;
};

struct type_table {
  LIST(struct c_type) types;
  LIST(struct c_signature) signatures; // only of kernels written in C
};

static inline const struct c_signature *signature_of(const struct type_table *table,
                                                     const char *kernel) {
  EACH(signature, table->signatures) {
    if (equals(signature->kernel, kernel))
      return signature;
  }
  return NULL;
}

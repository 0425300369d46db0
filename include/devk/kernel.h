/* Kernel descriptions: plain data that says how to launch what devk compiled. */
#ifndef DEVK_KERNEL_H
#define DEVK_KERNEL_H

#include <stddef.h>

typedef enum {
  DEVK_KIND_BYTES, /* a struct, union, vector, complex number or void */
  DEVK_KIND_BOOL,
  DEVK_KIND_SIGNED,
  DEVK_KIND_UNSIGNED,
  DEVK_KIND_FLOAT, /* IEEE 754, 2, 4 or 8 bytes */
  DEVK_KIND_BFLOAT,
  DEVK_KIND_POINTER,
  DEVK_KIND_LOCAL, /* OpenCL's `local` pointer; its argument is a size_t, the number of bytes */
} devk_kind;

/* Local parameters share out dynamic shared memory in order, each from a multiple of this. */
#define DEVK_LOCAL_ALIGNMENT 128

typedef struct {
  const char *name; /* empty if the parameter has none */
  const char *type; /* as written in the source */
  size_t size;      /* a parameter of size 0 takes no slot in a launch */
  size_t align;
  size_t offset; /* in the packed block of all arguments */
  devk_kind kind;
  devk_kind element_kind; /* what a pointer points to */
  size_t element_size;    /* 0 for void and incomplete types */
  /* If it is, or points to, a vector, a complex number or a struct filled by one type of number;
   * else 0. A vector is padded to a power of two. */
  unsigned lanes;
  devk_kind lane_kind;
} devk_param;

typedef struct {
  const char *name;     /* in the source */
  const char *symbol;   /* in the emitted code; differs where the target forbids the name */
  const char *spelling; /* of the attribute that marked it */
  const char *file;
  unsigned line; /* 0 if unknown */
  unsigned column;
  devk_param *params;
  size_t param_count;
  unsigned block[3]; /* the only block size that it may be launched with, or zeros */
} devk_kernel;

#endif

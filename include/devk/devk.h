/* libdevk: compile annotated C, or LLVM IR, to device code.
 *
 * A compiler handle starts worker processes on first need and keeps them warm until it is
 * destroyed. The library never prints, exits or aborts, and changes no signal handler.
 *
 * Threads: any number may call devk_compile on one handle at once. A result never changes, so any
 * thread may read it. Lifetimes: what a result hands out lives until the result is destroyed, and
 * a result may outlive its compiler. */
#ifndef DEVK_DEVK_H
#define DEVK_DEVK_H

#include <devk/kernel.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct devk_compiler devk_compiler;
typedef struct devk_result devk_result;

/* One input. The name's suffix gives the language; a name that ends in .h or .cuh is not compiled
 * but can be included. With a null text, the named file is read. A size of 0 means strlen(text). */
typedef struct {
  const char *name;
  const char *text;
  size_t size;
} devk_source;

/* These are also the exit statuses of the devk command. */
typedef enum {
  DEVK_OK,
  DEVK_REFUSED, /* the input cannot be compiled; the log says where and why */
  DEVK_USAGE,   /* the options are wrong */
  DEVK_FAULT,   /* devk itself failed */
} devk_status;

typedef enum { DEVK_NOTE, DEVK_WARNING, DEVK_ERROR } devk_severity;

typedef struct {
  devk_severity severity;
  const char *file; /* empty if there is no place */
  unsigned line;    /* 0 if unknown */
  unsigned column;
  const char *message;
} devk_diagnostic;

typedef struct {
  const char *name;  /* such as "--arch" */
  const char *value; /* a placeholder for its value, or null if it takes none */
  const char *help;
} devk_option;

const char *devk_version(void);

/* Returns null only when memory runs out. */
devk_compiler *devk_compiler_create(void);
/* No compile may be running on the handle. Null is allowed. */
void devk_compiler_destroy(devk_compiler *compiler);

/* Compiles and links the sources. The options are the command's, one word each. No file is
 * written but the cache: -o only implies a format. Returns null only when memory runs out, and
 * every function below takes that null as a DEVK_FAULT result. */
devk_result *devk_compile(devk_compiler *compiler, const devk_source *sources, size_t source_count,
                          const char *const *options, size_t option_count);

bool devk_result_ok(const devk_result *result);
devk_status devk_result_status(const devk_result *result);
/* Whether it came from the cache. */
bool devk_result_cached(const devk_result *result);
/* Null on failure. A NUL byte, which `size` does not count, follows the code. `size` may be null.
 */
const void *devk_result_code(const devk_result *result, size_t *size);
/* The usual file suffix of the code, such as ".ptx"; empty if it is not meant for a file. */
const char *devk_result_suffix(const devk_result *result);
/* All diagnostics as text. Never null. */
const char *devk_result_log(const devk_result *result);
const devk_diagnostic *devk_result_diagnostics(const devk_result *result, size_t *count);
const devk_kernel *devk_result_kernels(const devk_result *result, size_t *count);
/* The paths of the files on disk that the compile read. */
const char *const *devk_result_dependencies(const devk_result *result, size_t *count);
void devk_result_destroy(devk_result *result);

typedef struct {
  char folder[4096]; /* empty if the environment names neither a cache folder nor a home */
  size_t results;
  size_t size, limit; /* in bytes */
} devk_cache_stats;

/* On failure these return false and leave errno set. Compiles may go on meanwhile. */
bool devk_cache_measure(devk_cache_stats *stats);
bool devk_cache_clear(devk_cache_stats *removed);

/* For programs that mix their own options with devk's. Returns null past the last option. */
const devk_option *devk_option_at(size_t index);
/* How many words the option that starts with `word` takes: 1, 2, or 0 if devk has no such option.
 */
size_t devk_option_span(const char *word);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

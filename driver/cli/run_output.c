// --print, --save and the line that --bench prints.
#include "driver/cli/run.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

static size_t byte_count(const struct array *array) { return array->count * array->element.size; }

// A struct, such as uchar4, is taken as one byte for each channel.
static struct element sample_type(const struct array *array) {
  return array->element.kind == DEVK_KIND_BYTES ? (struct element){DEVK_KIND_UNSIGNED, 1}
                                                : array->element;
}

// 0 if the array is no image.
static size_t channel_count(const struct array *array) {
  enum { MOST_SAMPLES = 1 << 28 };
  size_t samples = byte_count(array) / sample_type(array).size;
  if (array->rank < 2 || array->rank > 3 || !samples || samples > MOST_SAMPLES)
    return 0;
  size_t channels = samples / array->shape[0] / array->shape[1];
  return channels <= 4 ? channels : 0;
}

int check_save(const struct run *run, const char *save, const struct array *array) {
  const char *path = strchr(save, '=');
  if (!path || !path[1])
    return fail(DEVK_USAGE, "'--save' takes PARAM=FILE, not '%s'", save);
  const char *name = arena_copy(run->arena, save, (size_t)(path - save));
  if (!array->bytes)
    return fail(DEVK_USAGE, "parameter '%s' holds nothing to save", name);
  if (ends_with(path, ".png") && !channel_count(array))
    return fail(DEVK_USAGE,
                "an image needs a shape with at most 4 channels: give %s=zeros:HEIGHT,WIDTH or "
                "%s=zeros:HEIGHT,WIDTH,CHANNELS",
                name, name);
  return DEVK_OK;
}

// Bytes are kept. Floats from 0 to 1 span black to white, and anything else is stretched to do so.
static unsigned char *to_pixels(struct arena *arena, const struct array *array) {
  struct element type = sample_type(array);
  if (type.size == 1 && type.kind != DEVK_KIND_BOOL)
    return (unsigned char *)array->bytes;
  double least = INFINITY, most = -INFINITY;
  for (size_t i = 0; i < array->count; i++) {
    double value = load_real(type, array->bytes + i * type.size);
    least = isfinite(value) && value < least ? value : least;
    most = isfinite(value) && value > most ? value : most;
  }
  if (least >= 0 && most <= 1) {
    least = 0;
    most = 1;
  }
  unsigned char *pixels = NEW(arena, unsigned char, array->count);
  for (size_t i = 0; i < array->count; i++) {
    double level = (load_real(type, array->bytes + i * type.size) - least) / (most - least);
    pixels[i] = level >= 1 ? 255 : level > 0 ? (unsigned char)(level * 256) : 0;
  }
  return pixels;
}

struct sink {
  struct arena *arena;
  struct text text;
};

static void collect(void *context, void *bytes, int size) {
  struct sink *sink = context;
  text_append(sink->arena, &sink->text, bytes, (size_t)size);
}

static int save_array(struct arena *arena, const struct array *array, const char *path) {
  struct sink sink = {arena, {array->bytes, byte_count(array), 0}};
  if (ends_with(path, ".npy"))
    sink.text = write_npy(arena, array);
  if (ends_with(path, ".png")) {
    sink.text = (struct text){0};
    if (!stbi_write_png_to_func(collect, &sink, (int)array->shape[1], (int)array->shape[0],
                                (int)channel_count(array), to_pixels(arena, array), 0))
      return fail(DEVK_REFUSED, "there is not enough memory to encode '%s'", path);
  }
  return write_output(arena, path, sink.text.data, sink.text.size);
}

// Each row of an array that has a shape gets a line.
static int print_array(struct arena *arena, const struct array *array) {
  struct text text = {0};
  size_t row = array->rank > 1 && array->count ? array->count / array->shape[0] : 0;
  for (size_t i = 0; i < array->count; i++) {
    if (i)
      text_append(arena, &text, row && i % row == 0 ? "\n" : " ", 1);
    print_element(arena, &text, array->element, array->bytes + i * array->element.size);
  }
  text_append(arena, &text, "\n", 1);
  return write_output(arena, "-", text.data, text.size);
}

static const struct array *result_named(const struct run *run, const char *name) {
  return &run->after[find_parameter(run, name) - run->kernel->params];
}

// With --print, standard output holds the elements alone.
static void print_timing(const struct run *run) {
  const struct timing *timing = &run->timing;
  fprintf(run->request->prints.count ? stderr : stdout,
          "%s: median %.4g ms (quartiles %.4g to %.4g, least %.4g) of %zu launches on %s\n",
          run->kernel->name, timing->median, timing->lower_quartile, timing->upper_quartile,
          timing->least, timing->count, devk_device_describe(run->device)->name);
}

int write_outputs(const struct run *run) {
  int status = DEVK_OK;
  fflush(stdout);
  EACH(name, run->request->prints) {
    status = status ? status : print_array(run->arena, result_named(run, *name));
  }
  EACH(save, run->request->saves) {
    status =
        status ? status : save_array(run->arena, result_named(run, *save), strchr(*save, '=') + 1);
  }
  if (run->request->bench)
    print_timing(run);
  return status;
}

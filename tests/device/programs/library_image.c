// Unmodified image libraries: a JPEG is written by stb_image_write and read back by stb_image.
#include "program.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#define STBI_ONLY_JPEG
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

typedef struct {
  unsigned char bytes[2048];
  int size;
} file;

static void append(void *context, void *data, int size) {
  file *to = context;
  memcpy(to->bytes + to->size, data, size);
  to->size += size;
}

static void run(void) {
  unsigned char pixels[64];
  for (int i = 0; i < 64; i++)
    pixels[i] = i / 8 * 20 + i % 8 * 9 + zero;
  static file jpeg;
  stbi_write_jpg_to_func(append, &jpeg, 8, 8, 1, pixels, 95);
  int width = 0, height = 0, channels = 0;
  unsigned char *read = stbi_load_from_memory(jpeg.bytes, jpeg.size, &width, &height, &channels, 1);
  for (int i = 0; i < width * height; i++)
    NUMBER(read[i]);
  stbi_image_free(read);
}

// tolerance: 1e-5
// Unmodified numerical libraries: wyhash, cglm and stb_perlin.
#include "program.h"

#define STB_PERLIN_IMPLEMENTATION
#include <cglm/cglm.h>
#include <stb/stb_perlin.h>
#include <wyhash/wyhash.h>

static void run(void) {
  const char *text = "A sentence that is long enough for each loop of the hash function.";
  for (int length = zero; length < 66; length += 13)
    NUMBER(wyhash(text, length, 7, _wyp) % 9973);

  mat4 matrix = GLM_MAT4_IDENTITY_INIT;
  glm_perspective(1.0f + zero, 1.5f, 0.5f, 100, matrix);
  glm_rotate(matrix, 0.7f + zero, (vec3){1, 2, 3});
  glm_mat4_inv(matrix, matrix);
  for (int i = 0; i < 16; i++)
    NUMBER(matrix[i / 4][i % 4] + 10);

  NUMBER(stb_perlin_fbm_noise3(0.3f + zero, 1.7f, -2.2f, 2, 0.5f, 4));
}

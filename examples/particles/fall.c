#include "particle.h"

#include <devk/cuda.h>

[[clang::device_kernel]] void fall(struct particle *particles, unsigned count, struct world world) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  particles[i].speed -= world.gravity * world.step;
  particles[i].height += particles[i].speed * world.step;
}

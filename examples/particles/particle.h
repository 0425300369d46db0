// The types that the host and the kernel share.
#pragma once

struct particle {
  float height, speed;
};

struct world {
  float gravity, step;
};

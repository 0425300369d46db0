#include "codegen/target.h"

extern const struct target nvptx_target;
extern const struct target amdgpu_target;
extern const struct target spirv_target;
extern const struct target cpu_target;

const struct target *const targets[] = {
    &nvptx_target, &amdgpu_target, &spirv_target, &cpu_target, NULL,
};

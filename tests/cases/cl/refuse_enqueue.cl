// must-refuse: nvptx amdgpu spirv cpu
// stderr-has: enqueue.cl:5:.*no device-side enqueue
// flags: -cl-std=CL2.0
kernel void test(global int *out) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{
    *out = 1;
  });
}

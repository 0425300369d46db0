// must-refuse: nvptx amdgpu spirv cpu
// stderr-has: image.cl:3:.*no images
kernel void test(global float4 *out, read_only image2d_t picture) {
  *out = read_imagef(picture, (int2)(0, 0));
}

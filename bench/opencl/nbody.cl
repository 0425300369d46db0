// samples/nbody.c in OpenCL C. CUDA's float3 has no padding, so the result is stored by vstore3.
kernel void nbody(int n, float softening, global const float4 *bodies, global float *accelerations,
                  local float4 *tile) {
  int i = get_global_id(0), t = get_local_id(0), size = get_local_size(0);
  float4 body = bodies[min(i, n - 1)];

  float x = 0, y = 0, z = 0;
  for (int start = 0; start < n; start += size) {
    int count = min(n - start, size);
    if (t < count)
      tile[t] = bodies[start + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < count; j++) {
      float dx = tile[j].x - body.x, dy = tile[j].y - body.y, dz = tile[j].z - body.z;
      float inverse = rsqrt(dx * dx + dy * dy + dz * dz + softening * softening);
      float strength = tile[j].w * inverse * inverse * inverse;
      x += dx * strength;
      y += dy * strength;
      z += dz * strength;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n)
    vstore3((float3)(x, y, z), i, accelerations);
}

// must-refuse: nvptx amdgpu spirv cpu
// stderr-has: pipe.cl:3:.*no pipes
kernel void test(global int *out, read_only pipe int source) { read_pipe(source, out); }

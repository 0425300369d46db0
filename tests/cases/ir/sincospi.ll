; An intrinsic with two results and no C function.
; targets: nvptx cpu amdgpu spirv
; expect: 1
define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %f = sitofp i32 %one to float
  %p = call {float,float} @llvm.sincospi.f32(float %f)
  %c = extractvalue {float,float} %p, 1
  %x = fneg float %c
  %r = fptoui float %x to i64
  store i64 %r, ptr %out
  ret void
}

; A constrained intrinsic that the back ends have no call for.
; targets: nvptx cpu amdgpu spirv
; expect: 2
define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %f = sitofp i32 %one to float
  %x = call float @llvm.experimental.constrained.exp.f32(float %f, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %r = fptoui float %x to i64
  store i64 %r, ptr %out
  ret void
}

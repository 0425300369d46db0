; Scopes by the names of another target.
; targets: nvptx cpu amdgpu spirv
; expect: 1065353217
define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %l = zext i32 %one to i64
  %f = sitofp i32 %one to float
  %a = atomicrmw usub_sat ptr %out, i64 %l seq_cst
  %b = atomicrmw fmaximum ptr %out, float %f syncscope("agent") acquire
  %c = atomicrmw uinc_wrap ptr %out, i8 9 syncscope("workgroup") monotonic
  %e = atomicrmw fadd ptr %out, <2 x half> zeroinitializer monotonic
  fence syncscope("wavefront") acq_rel
  %g = load atomic i32, ptr %out unordered, align 4
  %r = zext i32 %g to i64
  store i64 %r, ptr %out
  ret void
}

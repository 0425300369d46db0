; Functions of libdevice that are not C math.
; targets: nvptx cpu amdgpu spirv
; expect: 30
declare i32 @__nv_popc(i32)
declare float @__nv_fast_expf(float)
declare i32 @__nv_isnanf(float)
declare i32 @__nv_mul24(i32,i32)
declare i32 @__nv_max(i32,i32)
declare i32 @__nv_clz(i32)
define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %f = sitofp i32 %one to float
  %a = call i32 @__nv_popc(i32 %one)
  %b = call float @__nv_fast_expf(float 0.0)
  %c = call i32 @__nv_isnanf(float %f)
  %e = call i32 @__nv_mul24(i32 %a, i32 3)
  %g = call i32 @__nv_max(i32 %e, i32 %c)
  %x = call i32 @__nv_clz(i32 %g)
  %r = zext i32 %x to i64
  store i64 %r, ptr %out
  ret void
}

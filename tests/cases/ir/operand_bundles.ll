; Julia tells its collector what a call keeps alive.
; targets: nvptx cpu amdgpu spirv
; expect: 2
define internal i32 @h(i32 inreg signext %a) noinline {
  %b = add i32 %a, 1
  ret i32 %b
}

define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %x = call i32 @h(i32 %one) [ "jl_roots"(ptr %in) ]
  %r = zext i32 %x to i64
  store i64 %r, ptr %out
  ret void
}

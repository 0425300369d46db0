; A copy for a heap that a collector watches.
; targets: nvptx cpu amdgpu spirv
; expect: 1
define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %l = zext i32 %one to i64
  %n = mul i64 %l, 4
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i64(ptr align 4 %out, ptr align 4 %in, i64 %n, i32 4)
  %r = load i64, ptr %out
  store i64 %r, ptr %out
  ret void
}

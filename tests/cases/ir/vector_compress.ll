; LLVM 22 expands this through a misaligned stack slot.
; targets: nvptx cpu amdgpu spirv
; expect: 3
define ptx_kernel void @test(ptr %out, ptr %in) {
  %v = load <4 x i32>, ptr %in, align 4
  %m = icmp ugt <4 x i32> %v, splat (i32 2)
  %g = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %v, <4 x i1> %m, <4 x i32> zeroinitializer)
  %x = extractelement <4 x i32> %g, i32 0
  %r = zext i32 %x to i64
  store i64 %r, ptr %out
  ret void
}

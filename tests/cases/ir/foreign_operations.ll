; expect:
; must-refuse: nvptx
; stderr-has: :10:\d+: error: .*llvm\.x86\.rdtsc
; stderr-has: :12:\d+: error: .*fp128
; Another machine's intrinsics and types are refused at their lines in the IR.

declare i64 @llvm.x86.rdtsc()

define ptx_kernel void @test(ptr %out, ptr %in) {
  %ticks = call i64 @llvm.x86.rdtsc()
  store volatile i64 %ticks, ptr %out
  %quad = load volatile fp128, ptr %in
  ret void
}

; expect:
; must-refuse: nvptx
; stderr-has: :9:\d+: error: .*sm_90 does not have the operation 'llvm\.nvvm\.tcgen05
; An intrinsic that only a later architecture has is refused by line.

declare void @llvm.nvvm.tcgen05.wait.ld()

define ptx_kernel void @test(ptr %out, ptr %in) {
  call void @llvm.nvvm.tcgen05.wait.ld()
  ret void
}

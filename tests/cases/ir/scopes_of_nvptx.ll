; Scopes by the names of another target.
; targets: nvptx cpu amdgpu spirv
; expect: 1
define ptx_kernel void @test(ptr %out, ptr %in) {
  %a = atomicrmw xchg ptr %out, ptr %in syncscope("block") seq_cst
  %b = cmpxchg weak volatile ptr %out, ptr null, ptr %in syncscope("cluster") acq_rel monotonic
  %p = extractvalue {ptr,i1} %b, 0
  %x = load i32, ptr %p
  %r = zext i32 %x to i64
  store i64 %r, ptr %out
  ret void
}

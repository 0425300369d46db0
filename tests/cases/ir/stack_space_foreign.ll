; A stack slot in the address space that AMDGPU allocates in.
; targets: nvptx cpu amdgpu spirv
; expect: 4
define ptx_kernel void @test(ptr %out, ptr %in) {
  %p = alloca i32, addrspace(5)
  store volatile i32 4, ptr addrspace(5) %p
  %g = addrspacecast ptr addrspace(5) %p to ptr
  %x = load volatile i32, ptr %g
  %r = zext i32 %x to i64
  store i64 %r, ptr %out
  ret void
}

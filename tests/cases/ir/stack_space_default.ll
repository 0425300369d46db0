; A stack slot in address space 0, and memory passed in each way.
; targets: nvptx cpu amdgpu spirv
; expect: 2
define void @h(ptr sret({i64,i8}) %p, ptr byref(i32) %a, ptr byval([3 x i8]) align 1 %b) noinline {
  %x = load i8, ptr %a
  %y = load i8, ptr %b
  store i8 9, ptr %b
  %s = add i8 %x, %y
  %z = zext i8 %s to i64
  store i64 %z, ptr %p
  ret void
}

define ptx_kernel void @test(ptr %out, ptr %in) {
  %p = alloca {i64, i8}
  call void @h(ptr sret({i64,i8}) %p, ptr byref(i32) %in, ptr byval([3 x i8]) align 1 %in)
  %r = load i64, ptr %p
  store i64 %r, ptr %out
  ret void
}

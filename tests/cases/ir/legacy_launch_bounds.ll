; expect: 1
; ptx-has: \.maxntid 128
; ptx-has: \.minnctapersm 2
; ptx-has: cvta\.param
; nvvm.annotations carry launch bounds and grid_constant, also for a kernel that is called.
target triple = "nvptx64-nvidia-cuda"

@sink = addrspace(1) global ptr null

define void @bounded(ptr byval([4 x i32]) align 4 %view) {
  store volatile ptr %view, ptr addrspace(1) @sink
  ret void
}

define void @inner(ptr %out) {
  store i64 1, ptr %out
  ret void
}

define void @test(ptr %out, ptr %in) {
  call void @inner(ptr %out)
  ret void
}

!nvvm.annotations = !{!0, !1, !2, !3}
!0 = !{ptr @test, !"kernel", i32 1}
!1 = !{ptr @bounded, !"kernel", i32 1, !"grid_constant", !4}
!2 = !{ptr @inner, !"kernel", i32 1}
!3 = !{ptr @inner, !"maxntidx", i32 128, !"minctasm", i32 2}
!4 = !{i32 1}

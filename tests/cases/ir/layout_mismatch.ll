; expect:
; must-refuse: nvptx
; stderr-has: data layout
; A layout that aligns i64 to 4 bytes puts the second member elsewhere.
target datalayout = "e-p:64:64-i64:32"

define ptx_kernel void @test(ptr %out, ptr %in) {
  %p = getelementptr { i32, i64 }, ptr %in, i64 0, i32 1
  %v = load i64, ptr %p
  store i64 %v, ptr %out
  ret void
}

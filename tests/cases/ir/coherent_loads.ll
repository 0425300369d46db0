; expect: 3
; ptx-lacks: ld\.global\.nc
; Volatile and atomic loads stay coherent, even through a read-only noalias parameter.

define ptx_kernel void @test(ptr %out, ptr noalias readonly %in) {
  %one = load volatile i32, ptr %in
  %next = getelementptr i32, ptr %in, i64 1
  %two = load atomic i32, ptr %next monotonic, align 4
  %sum = add i32 %one, %two
  store i32 %sum, ptr %out
  ret void
}

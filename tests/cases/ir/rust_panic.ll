; rustc's checks call into a library that is not among the inputs.
; targets: nvptx cpu amdgpu spirv
; ptx-has: trap;
; expect: 0 9
target triple = "x86_64-unknown-linux-gnu"

declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64, i64, ptr) cold noinline noreturn

define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %index = sext i32 %one to i64
  %fits = icmp ult i64 %index, 8
  br i1 %fits, label %store, label %panic
store:
  %slot = getelementptr i64, ptr %out, i64 %index
  store i64 9, ptr %slot
  ret void
panic:
  call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 %index, i64 8, ptr null)
  unreachable
}
